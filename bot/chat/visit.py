"""One interaction from start to finish: its deadline, its reply and its errors.

Commands, buttons and forms all pass through `serve`.
"""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiohttp
import discord

from bot.chat.blanking import blank_cards, watch_card
from bot.chat.client import Client, log_bug
from bot.chat.messages import Message
from bot.chat.names import with_names
from bot.chat.said import said_to
from bot.chat.which_source import ask_which
from bot.errors import DamageError, StorageError, UserError
from bot.safety.masking import mask_for
from bot.store.sources import SourceRow
from bot.ui import Button, Card, DiscordPen, Pen
from bot.ui.control import unreached_card
from bot.ui.problems import care_card, problem_card
from bot.usecases.common import AmbiguousSourceError, Caller, CareError, Said, check_for_danger
from bot.usecases.rules import admit
from bot.usecases.sharing import offer
from bot.usecases.sources import list_sources

P = ParamSpec("P")
Cog = TypeVar("Cog")
T = TypeVar("T")

SHARE_LABEL = "Show the class"
log = logging.getLogger(__name__)

# Discord allows 3 seconds for the first response. Most replies are ready long before this.
_PATIENCE_SECONDS = 0.8
_PROGRESS_SECONDS = 2.0
_ALREADY_ACKNOWLEDGED = 40060
# After either, nobody knows whether Discord got the request.
_CONNECTION_LOST = (aiohttp.ClientError, OSError)
_NOT_SENT = (discord.HTTPException, *_CONNECTION_LOST)


class Visit:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.caller = caller_of(interaction)
        self.caller.progress = self._set_status
        self.pen: Pen = DiscordPen(mask_for(None))
        # A button on a private message gets a private answer.
        self.private = bool(interaction.message and interaction.message.flags.ephemeral)
        self.updates = False
        self._shareable: list[SourceRow] | None = None
        self._status, self._status_shown = "Working on it…", ""
        self._is_acknowledged = False
        self._is_waiting = False  # acknowledged, with the real reply still to come
        self._is_answered = False
        self._sending = asyncio.Lock()

    @property
    def client(self) -> Client:
        return cast(Client, self.interaction.client)

    async def look_up(self) -> None:
        """A teacher's look-up is for the class. A student's is private, so the channel is quiet."""
        if not self.caller.is_teacher:
            await self.keep_private()

    async def keep_private(self) -> None:
        """Answer this user alone, with a button that posts the answer."""
        self.private = True
        if self.interaction.guild_id:
            self._shareable = await list_sources(self.caller)

    async def send(self, card: Card) -> None:
        """The first card is the reply, and any others follow it."""
        earlier, self._shareable = self._shareable, None
        if earlier is not None and (record := await offer(self.caller, card, earlier)):
            card = replace(card, buttons=[*card.buttons, Button(SHARE_LABEL, "share", (record,))])
        if self.caller.must_whisper and not self.private:
            await self.tell(card)
        else:
            await self._send(card, self.private)

    async def _send(self, card: Card, private: bool) -> None:
        message = await Message.of(self.caller, await with_names(self.interaction, self.pen, card))
        async with self._sending:
            # An upload counts against the deadline for the first response, and may be slow.
            if (message.picture or message.card.files) and not self._has_responded:
                with suppress(*_NOT_SENT):
                    await self._acknowledge("⏳ Sending…", private)
            try:
                number = await _twice_if_lost(lambda: self._deliver(message, private))
            except discord.HTTPException as error:
                number = await self._deliver_another_way(message, private, error)
            self._is_answered, self._is_waiting = True, False
        shown = self.caller.sources_read if card.sources is None else card.sources
        if number and not private and (shown or self.updates):
            await watch_card(self.client, self.caller.place, number, shown)

    async def blank_cards_of(self, sources: Collection[int]) -> None:
        """After a removal. Whoever asked for it is told of any message that still shows it."""
        if unreached := await blank_cards(self.client, sources):
            await self.tell(unreached_card(unreached))

    async def tell(self, card: Card) -> None:
        """Say something to this user alone, whatever the reply was going to be."""
        async with self._sending:
            has_placeholder = self._is_waiting and not self.updates
            if has_placeholder and not self.private:
                with suppress(*_NOT_SENT):
                    await self.interaction.delete_original_response()
            self._is_waiting = has_placeholder and self.private
            self._is_answered, self.updates = True, False
        await self._send(card, private=True)

    async def keep_waiting(self) -> None:
        """Meet Discord's deadline, and then keep the progress up to date."""
        await asyncio.sleep(_PATIENCE_SECONDS)
        while not self._is_answered:
            await self.show_progress()
            await asyncio.sleep(_PROGRESS_SECONDS)

    async def show_progress(self) -> None:
        async with self._sending:
            status = f"⏳ {self.pen.text(self._status, 300)}"
            if self._is_answered or status == self._status_shown:
                return
            self._status_shown = status
            with suppress(*_NOT_SENT):  # the work matters more
                if not self._has_responded:
                    await self._acknowledge(status, self.private)
                elif self._is_waiting and not self.updates:
                    await self.interaction.edit_original_response(content=status)

    @property
    def _has_responded(self) -> bool:
        """discord.py does not know of a response whose confirmation was lost."""
        return self._is_acknowledged or self.interaction.response.is_done()

    def _set_status(self, status: str) -> None:
        self._status = status

    async def _acknowledge(self, status: str, private: bool) -> None:
        response = self.interaction.response
        try:
            # A real message, not a deferral: after a public deferral, an error is public too.
            if self.updates:
                await _twice_if_lost(response.defer)
            else:
                await _twice_if_lost(lambda: response.send_message(status, ephemeral=private))
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        self._is_acknowledged = self._is_waiting = True

    async def _deliver(self, message: Message, private: bool) -> int | None:
        interaction, response = self.interaction, self.interaction.response
        if self._is_waiting:
            return (await interaction.edit_original_response(**message.parts(editing=True))).id
        if self._has_responded:
            sent = await interaction.followup.send(ephemeral=private, wait=True, **message.parts())
            return sent.id
        if self.updates:
            await response.edit_message(**message.parts(editing=True))
            return interaction.message.id if interaction.message else None
        return (await response.send_message(ephemeral=private, **message.parts())).message_id

    async def _deliver_another_way(
        self, message: Message, private: bool, error: discord.HTTPException
    ) -> int:
        """The work is done, so it is worth one more try to say so."""
        if error.code == _ALREADY_ACKNOWLEDGED:  # an earlier try arrived after all
            self._is_acknowledged = True
            return (await self.interaction.edit_original_response(**message.parts(editing=True))).id
        if error.status == 400 or private or self.updates:
            raise error
        channel = cast(discord.abc.Messageable, self.interaction.channel)
        return (await channel.send(**message.parts())).id


async def _twice_if_lost(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py tries again after a 429 or a 500, but not after a dropped connection."""
    try:
        return await request()
    except _CONNECTION_LOST:
        return await request()


def caller_of(interaction: discord.Interaction) -> Caller:
    client = cast(Client, interaction.client)
    is_teacher = interaction.guild_id is None or interaction.permissions.manage_channels
    place = client.place_of(interaction.channel, interaction.guild_id)
    return Caller(client.services, place, interaction.user.id, is_teacher)


Handle = Callable[[Visit], Awaitable[Card | None]]


async def serve(interaction: discord.Interaction, handle: Handle, said: Said | None = None) -> None:
    """Run a handler and show its card, or tell the user what went wrong."""
    visit = Visit(interaction)
    waiting = asyncio.create_task(visit.keep_waiting())
    try:
        if said:
            await check_for_danger(visit.caller, said)
        visit.client.start_serving()
        visit.pen = DiscordPen(await admit(visit.caller))
        if card := await handle(visit):
            await visit.send(card)
    except CareError as care:
        story = interaction.id if care.may_be_a_story else None
        if story:
            visit.client.held_stories[story] = handle
        with suppress(*_NOT_SENT):
            await visit.tell(care_card(care, story))
    except AmbiguousSourceError as error:
        with suppress(*_NOT_SENT):
            await visit.tell(await ask_which(interaction, visit.caller, visit.pen, error.rows))
    except (Exception, asyncio.CancelledError) as error:
        in_thread = visit.caller.place.parent is not None
        with suppress(*_NOT_SENT):
            await visit.tell(problem_card(visit.pen, as_user_error(error), in_thread))
        if isinstance(error, asyncio.CancelledError):
            raise
    finally:
        waiting.cancel()


def as_user_error(error: BaseException) -> UserError:
    if isinstance(error, StorageError) and not isinstance(error, DamageError):  # logged when found
        log.error("%s", error)
    if isinstance(error, UserError):
        return error
    if isinstance(error, asyncio.CancelledError):
        return UserError(
            "Prattle is restarting, and had to stop. A source is saved whole or not at all: "
            "check /model sources in a minute, and try again if you need to."
        )
    status = error.status if isinstance(error, discord.HTTPException) else None
    if isinstance(error, aiohttp.ClientError) or status not in (None, 400):
        log.warning("Discord did not take a reply (%s, status %s)", type(error).__name__, status)
        return UserError(
            "Discord did not take my reply. What you asked for may still have been done."
        )
    log_bug(error)
    return UserError("Something went wrong inside Prattle. It has been logged for the bot's host.")


def handled(
    command: Callable[Concatenate[Cog, Visit, P], Awaitable[Card | None]],
) -> Callable[Concatenate[Cog, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Let a slash command take a Visit and return a Card."""

    @functools.wraps(command)
    async def callback(
        cog: Cog, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        said = said_to(command, kwargs)
        await serve(interaction, lambda visit: command(cog, visit, *args, **kwargs), said)

    return callback
