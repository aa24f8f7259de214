"""Getting a reply to Discord in time, over a connection that may drop."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import TypeVar, cast

import aiohttp
import discord

from bot.chat.messages import Message

T = TypeVar("T")

_ALREADY_ACKNOWLEDGED = 40060
# After either, nobody knows whether Discord got the request.
_CONNECTION_LOST = (aiohttp.ClientError, OSError)
NOT_SENT = (discord.HTTPException, *_CONNECTION_LOST)


class Target(Enum):
    """Where the next reply goes."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()  # it replaces the message whose button was pressed


class Stage(Enum):
    """An interaction goes down this list, and may skip HOLDING."""

    SILENT = auto()  # nothing has been sent, and Discord's 3 seconds are running
    HOLDING = auto()  # a "⏳" message, or a deferred edit, keeps the reply's place
    ANSWERED = auto()  # anything more is a follow-up


class Delivery:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.target = Target.PRIVATE
        self.stage = Stage.SILENT
        self._interaction = interaction
        self._held_for = self.target
        self._status_shown = ""
        self._sending = asyncio.Lock()

    async def send(self, message: Message) -> int | None:
        """Returns the message's id."""
        async with self._sending:
            if self.stage is Stage.HOLDING and self._held_for is not self.target:
                await self._give_up_the_place()
            # An upload counts against the deadline for the first response, and may be slow.
            if self.stage is Stage.SILENT and (message.picture or message.card.files):
                with suppress(*NOT_SENT):
                    await self._hold_the_place("⏳ Sending…")
            try:
                number = await _twice_if_lost(lambda: self._deliver(message))
            except discord.HTTPException as error:
                number = await self._deliver_another_way(message, error)
            self.stage = Stage.ANSWERED
        return number

    async def show_form(self, form: discord.ui.Modal) -> None:
        async with self._sending:
            await self._interaction.response.send_modal(form)
            self.stage = Stage.ANSWERED

    async def show_status(self, status: str) -> None:
        async with self._sending:
            if status == self._status_shown:
                return
            self._status_shown = status
            with suppress(*NOT_SENT):  # the work matters more
                if self.stage is Stage.SILENT:
                    await self._hold_the_place(status)
                elif self.stage is Stage.HOLDING and self._held_for is not Target.IN_PLACE:
                    await self._interaction.edit_original_response(content=status)

    async def _hold_the_place(self, status: str) -> None:
        response, target = self._interaction.response, self.target
        try:
            if target is Target.IN_PLACE:
                await _twice_if_lost(response.defer)
            else:
                # A real message, not a deferral: after a public deferral, an error is public too.
                private = target is Target.PRIVATE
                await _twice_if_lost(lambda: response.send_message(status, ephemeral=private))
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        self.stage, self._held_for = Stage.HOLDING, target

    async def _give_up_the_place(self) -> None:
        if self._held_for is not Target.IN_PLACE:
            with suppress(*NOT_SENT):
                await self._interaction.delete_original_response()
        self.stage = Stage.ANSWERED

    async def _deliver(self, message: Message) -> int | None:
        interaction, private = self._interaction, self.target is Target.PRIVATE
        if self.stage is Stage.HOLDING:
            return await self._edit_original(message)
        if self.stage is Stage.ANSWERED:
            sent = await interaction.followup.send(ephemeral=private, wait=True, **message.parts())
            return sent.id
        if self.target is Target.IN_PLACE:
            await interaction.response.edit_message(**message.parts(editing=True))
            return interaction.message.id if interaction.message else None
        response = await interaction.response.send_message(ephemeral=private, **message.parts())
        return response.message_id

    async def _deliver_another_way(self, message: Message, error: discord.HTTPException) -> int:
        """The work is done, so it is worth one more try to say so."""
        if error.code == _ALREADY_ACKNOWLEDGED:  # an earlier try arrived after all
            self.stage, self._held_for = Stage.HOLDING, self.target
            return await self._edit_original(message)
        if error.status == 400 or self.target is not Target.PUBLIC:
            raise error
        channel = cast(discord.abc.Messageable, self._interaction.channel)
        return (await channel.send(**message.parts())).id

    async def _edit_original(self, message: Message) -> int:
        return (await self._interaction.edit_original_response(**message.parts(editing=True))).id


async def _twice_if_lost(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py tries again after a 429 or a 500, but not after a dropped connection."""
    try:
        return await request()
    except _CONNECTION_LOST:
        return await request()
