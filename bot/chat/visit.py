"""One interaction: who is asking, and who sees the answer."""

import asyncio
from dataclasses import replace
from enum import Enum, auto
from typing import Protocol, cast

import discord

from bot.chat.blanking import blank_cards, watch_card
from bot.chat.client import Client
from bot.chat.delivery import Delivery, Stage, Target
from bot.chat.messages import Message, arguments_of
from bot.chat.names import with_names
from bot.core import Caller, save
from bot.core.rounds import games_in_play
from bot.core.sources import list_sources
from bot.safety.masking import mask_for
from bot.ui import Button, Card, DiscordPen, Pen
from bot.ui.notices import unreached_card

# Discord allows 3 seconds for the first response. Most replies are ready long before this.
_PATIENCE_SECONDS = 0.8
_PROGRESS_SECONDS = 2.0
BACK_TO_THE_LESSON = Button("Current step", "lesson-step", row=3)


class Audience(Enum):
    """Who sees the answer to a command or a button."""

    EVERYONE = auto()
    CLASS = auto()  # everyone, unless a student asks during a teacher's round
    SENDER = auto()
    SENDER_FIRST = auto()  # the sender, with a button that shows the class
    LOOK_UP = auto()  # EVERYONE for a teacher, and SENDER_FIRST for a student
    IN_PLACE = auto()  # whoever can see the button's message, which it replaces
    # IN_PLACE for whoever asked for that message. Anyone else gets a private copy, so that thirty
    # students do not fight over one page.
    BROWSER = auto()


class Asker(Protocol):
    """All that most commands need. A command that needs no more also runs in the terminal."""

    @property
    def caller(self) -> Caller: ...

    @property
    def pen(self) -> Pen: ...


class Visit:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.caller = caller_of(interaction)
        self.caller.progress = self._set_status
        self.pen: Pen = DiscordPen(mask_for(None))
        self.delivery = Delivery(interaction)
        self.is_in_lesson = False
        self.answer: Card | None = None  # the first card that was sent
        self._is_kept_private = False
        self._status = "Working on it…"
        self._may_be_shared = False
        self._sources_at_start: set[int] | None = None  # only a look-up notes them

    @property
    def client(self) -> Client:
        return cast(Client, self.interaction.client)

    async def address(self, audience: Audience) -> None:
        """Decide where the answer will go."""
        if self._is_kept_private:
            return
        if audience is Audience.BROWSER:
            await self.browse(is_theirs=self._asked_for_the_message())
            return
        is_students_look_up = audience is Audience.LOOK_UP and not self.caller.is_teacher
        is_for_sender_first = audience is Audience.SENDER_FIRST or is_students_look_up
        is_whispered = audience is Audience.CLASS and bool(await games_in_play(self.caller))
        # Thirty public cards would bury a lesson's own.
        is_hushed = self.is_in_lesson and not self.caller.is_teacher
        self._may_be_shared = is_for_sender_first and not is_hushed
        if audience is Audience.IN_PLACE:
            self.delivery.target = Target.IN_PLACE
        elif audience is Audience.SENDER or is_for_sender_first or is_whispered or is_hushed:
            self.delivery.target = Target.PRIVATE
        else:
            self.delivery.target = Target.PUBLIC
        if audience in (Audience.LOOK_UP, Audience.SENDER_FIRST):
            self._sources_at_start = await self._sources_now()

    def keep_private(self) -> None:
        """Whatever a command asks for. A private card is replaced, so that they do not pile up."""
        self.delivery.target = Target.IN_PLACE if self.is_on_a_private_message else Target.PRIVATE
        self._is_kept_private, self._may_be_shared = True, False

    async def browse(self, is_theirs: bool) -> None:
        in_place = self.is_on_a_private_message or (
            is_theirs and not await games_in_play(self.caller)
        )
        self.delivery.target = Target.IN_PLACE if in_place else Target.PRIVATE
        self._may_be_shared = bool(arguments_of(self.interaction.message, "share"))
        self._sources_at_start = await self._sources_now()

    async def send(self, card: Card) -> int | None:
        """The first card is the reply, and any others follow it. Returns the message's id."""
        self.answer = self.answer or card
        if self.is_in_lesson and self._needs_a_way_back(card):
            card = replace(card, buttons=[*card.buttons, BACK_TO_THE_LESSON])
        if self._may_be_shared and self.interaction.guild_id:
            card = await self._with_share_button(card)
        message = await Message.of(self.caller, await with_names(self.interaction, self.pen, card))
        number = await self.delivery.send(message)
        if number and self._is_public:
            shown = await self._sources_read() if card.sources is None else card.sources
            await watch_card(self.client, self.caller.place, number, shown)
        if card.taken_down and (unreached := await blank_cards(self.client, card.taken_down)):
            await self.tell(unreached_card(unreached))
        return number

    async def tell(self, card: Card) -> None:
        """Say something to this user alone, whatever the reply was going to be."""
        self._is_kept_private = self.is_in_lesson = False
        await self.address(Audience.SENDER)
        await self.send(card)

    async def keep_waiting(self) -> None:
        """Meet Discord's deadline, and then keep the progress up to date."""
        await asyncio.sleep(_PATIENCE_SECONDS)
        while self.delivery.stage is not Stage.ANSWERED:
            await self.show_progress()
            await asyncio.sleep(_PROGRESS_SECONDS)

    async def show_progress(self) -> None:
        await self.delivery.show_status(f"⏳ {self.pen.text(self._status, 300)}")

    @property
    def _is_public(self) -> bool:
        if self.delivery.target is Target.IN_PLACE:
            return not self.is_on_a_private_message
        return self.delivery.target is Target.PUBLIC

    @property
    def is_on_a_private_message(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    def _needs_a_way_back(self, card: Card) -> bool:
        """A lesson's card scrolls away, so each private answer leads back to it."""
        return not self._is_public and BACK_TO_THE_LESSON not in card.buttons

    def _asked_for_the_message(self) -> bool:
        asked = self.interaction.message and self.interaction.message.interaction_metadata
        return bool(asked and asked.user.id == self.interaction.user.id)

    async def _with_share_button(self, card: Card) -> Card:
        self._may_be_shared = False
        record = await save(self.caller, replace(card, data=None), await self._sources_read())
        if record is None:
            return card
        return replace(card, buttons=[*card.buttons, Button("Show the class", "share", (record,))])

    async def _sources_read(self) -> set[int]:
        """A look-up may show any source that the channel had while it was being made."""
        if self._sources_at_start is None:
            return set()
        return self._sources_at_start | await self._sources_now()

    async def _sources_now(self) -> set[int]:
        return {row.id for row in await list_sources(self.caller)}

    def _set_status(self, status: str) -> None:
        self._status = status


def caller_of(interaction: discord.Interaction) -> Caller:
    client = cast(Client, interaction.client)
    is_teacher = interaction.guild_id is None or interaction.permissions.manage_channels
    place = client.place_of(interaction.channel, interaction.guild_id)
    return Caller(client.services, place, interaction.user.id, is_teacher)
