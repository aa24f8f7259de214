"""The public step card: changing it from outside, and keeping its count up to date."""

import asyncio
import math
import time
from contextlib import suppress
from typing import Any

from discord.ext import commands, tasks

from bot.chat import Visit
from bot.chat.client import Client
from bot.chat.commands import commands_in
from bot.chat.delivery import NOT_SENT
from bot.chat.messages import Message
from bot.chat.typed import read_command
from bot.core import Caller
from bot.errors import UserError
from bot.ui import Card
from cogs.lesson.cards import step_buttons
from cogs.lesson.pools import outcome_of
from cogs.lesson.running import Running, running_here
from cogs.lesson.taking_part import progress_of, respond

_REST_WHEN_REFUSED = 60  # seconds. Discord bans a bot that is refused too often


def turn_of(caller: Caller) -> asyncio.Lock:
    """Whoever changes the card holds this, so that a late count cannot bring back an old step."""
    return caller.services.workers.turn("lesson", caller.place.channel)


async def show(visit: Visit, running: Running, card: Card) -> bool:
    """False if the card has been deleted, or the bot cannot see it."""
    parts = (await Message.of(visit.caller, card)).parts(editing=True)
    return await _edit(visit.client, visit.caller, running, parts)


async def show_the_count(client: Client, caller: Caller, running: Running) -> bool:
    card = Card("", [], step_buttons(await progress_of(caller, running)))
    return await _edit(client, caller, running, {"view": Message(card).parts()["view"]})


async def note_done(visit: Visit, running: Running) -> None:
    step, result = running.step, 0
    if step.pool and visit.answer:
        result = outcome_of(step.pool, step.outcomes, visit.answer.data)
    await respond(visit.caller, running, result=result)
    recount(visit)


def recount(visit: Visit) -> None:
    visit.client.dispatch("lesson_progress", visit.caller)


async def _edit(client: Client, caller: Caller, running: Running, parts: dict[str, Any]) -> bool:
    if running.message is None:
        return False
    channel = client.get_partial_messageable(int(caller.place.channel))
    try:
        await channel.get_partial_message(running.message).edit(**parts)
    except NOT_SENT:
        return False
    return True


class Board(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot
        self._resting = dict[str, float]()  # until when, by channel
        self._out_of_date = dict[str, Caller]()

    async def cog_unload(self) -> None:
        self.catch_up.cancel()

    @commands.Cog.listener()
    async def on_typed_in_lesson(self, visit: Visit) -> None:
        """Typing the step's command counts as doing it."""
        running, typed = await running_here(visit.caller), visit.interaction
        if running and running.step.do and not running.step.words and typed.command:
            wanted = read_command(running.step.do, commands_in(self.bot.tree))
            given = {name: value for name, value in typed.namespace if name != "private"}
            is_same = _simplified(given) == _simplified(wanted.options)
            if is_same and typed.command.qualified_name == wanted.name:
                await note_done(visit, running)

    @commands.Cog.listener()
    async def on_lesson_progress(self, caller: Caller) -> None:
        """The first press shows at once. Those that follow it wait, and share one edit."""
        channel, now = caller.place.channel, time.monotonic()
        self._resting = {each: until for each, until in self._resting.items() if until > now}
        if channel in self._resting:
            self._out_of_date[channel] = caller
            if not self.catch_up.is_running():
                self.catch_up.start()
            return
        self._resting[channel], is_reachable = math.inf, True
        try:
            with suppress(UserError):  # the count can wait for storage to recover
                is_reachable = await self._show_the_count(caller)
        finally:
            rest = self.bot.seconds_between_edits if is_reachable else _REST_WHEN_REFUSED
            self._resting[channel] = time.monotonic() + rest

    @tasks.loop(seconds=0.5)
    async def catch_up(self) -> None:
        if not self._out_of_date:
            self.catch_up.stop()
        for channel in list(self._out_of_date):
            if self._resting.get(channel, 0) <= time.monotonic():
                self.bot.dispatch("lesson_progress", self._out_of_date.pop(channel))

    async def _show_the_count(self, caller: Caller) -> bool:
        async with turn_of(caller):
            running = await running_here(caller)
            if running is None or running.page.is_reveal:
                return True
            return await show_the_count(self.bot, caller, running)


def _simplified(options: dict[str, Any]) -> dict[str, list[str]]:
    return {name: str(value).casefold().split() for name, value in options.items()}
