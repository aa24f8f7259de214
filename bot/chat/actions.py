"""Buttons, menus and forms. Each carries all that it needs in its id, so it outlives a restart."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot.chat.messages import PREFIX
from bot.chat.visit import SHARE_LABEL, Handle, Visit, serve
from bot.errors import UserError
from bot.ui import Card
from bot.usecases.common import Said
from bot.usecases.sharing import take

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Card | None]])

_ACTIONS: dict[str, tuple[Callable[..., Awaitable[Card | None]], bool, bool]] = {}


@dataclass(frozen=True)
class Form:
    """What somebody filled in. It is the one argument of the form's action."""

    texts: dict[str, str]  # by their inputs' ids
    files: list[discord.Attachment]


def action(
    name: str, *, updates: bool = False, browses: bool = False
) -> Callable[[Handler], Handler]:
    """Handle the buttons with this name. With `updates`, the card replaces the button's message.

    `browses` is the same for whoever asked for that message. Anyone else gets a private copy, so
    that thirty students do not fight over one page.

    The handler gets a Visit and then the button's arguments, as the types that it declares.
    """

    def register(handler: Handler) -> Handler:
        _ACTIONS[name] = (handler, updates, browses)
        return handler

    return register


async def dispatch(interaction: discord.Interaction) -> None:
    data = cast(dict[str, Any], interaction.data or {})
    prefix, _, call = data.get("custom_id", "").partition(":")
    if prefix != PREFIX:
        return
    name, *arguments = call.split(":")
    arguments += data.get("values", [])
    form = _form_in(interaction) if "components" in data else None

    async def handle(visit: Visit) -> Card | None:
        if name not in _ACTIONS:
            raise UserError(
                "That button is from another version of Prattle. Run the command again."
            )
        handler, visit.updates, browses = _ACTIONS[name]
        if browses:
            asked = interaction.message and interaction.message.interaction_metadata
            visit.updates = visit.private or bool(asked and asked.user.id == interaction.user.id)
            visit.private = visit.private or not visit.updates
            if _can_be_shared(interaction.message):
                await visit.keep_private()
        if form:
            return await handler(visit, form)
        _, *parameters = inspect.signature(handler).parameters.values()
        typed = zip(parameters, arguments, strict=False)
        return await handler(visit, *(parameter.annotation(value) for parameter, value in typed))

    texts = [text for text in form.texts.values() if text] if form else []
    await serve(interaction, handle, Said(passages=texts))


def _can_be_shared(message: discord.Message | None) -> bool:
    rows = (
        (row for row in message.components if isinstance(row, discord.ActionRow)) if message else ()
    )
    return any(getattr(each, "label", "") == SHARE_LABEL for row in rows for each in row.children)


@action("share")
async def share(visit: Visit, record: int) -> Card:
    card = await take(visit.caller, record, Card)
    visit.private = False
    by = f"Shown by {visit.pen.text(visit.interaction.user.display_name, 40)}"
    return replace(
        card, lines=[*card.lines, (visit.pen.small if card.title else visit.pen.subtext)(by)]
    )


@action("story")
async def it_is_a_story(visit: Visit, request: int) -> Card | None:
    handle: Handle | None = visit.client.held_stories.pop(request, None)
    if handle is None:
        raise UserError("I no longer have that text. Please send it again.")
    visit.private = False
    return await handle(visit)


async def run_command(visit: Visit, name: str, **options: object) -> Card | None:
    """Run a slash command from a button, as publicly as if it had been typed."""
    [command] = (each for each in visit.client.tree.walk_commands() if each.qualified_name == name)
    assert isinstance(command, app_commands.Command)
    visit.private = False
    card = await inspect.unwrap(command.callback)(command.binding, visit, **options)
    return cast(Card | None, card)


def _form_in(interaction: discord.Interaction) -> Form:
    data = cast(dict[str, Any], interaction.data)
    inputs = [label["component"] for label in data["components"] if "component" in label]
    files = data.get("resolved", {}).get("attachments", {}).values()
    return Form(
        {each["custom_id"]: each.get("value") or "" for each in inputs},
        [discord.Attachment(data=file, state=interaction._state) for file in files],
    )
