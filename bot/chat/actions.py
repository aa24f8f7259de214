"""Buttons, menus and forms. Each carries all that it needs in its id, so it outlives a restart."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import discord

from bot.chat.commands import run_command
from bot.chat.messages import PREFIX
from bot.chat.serving import serve
from bot.chat.visit import Audience, Visit
from bot.chat.which_source import Postponed
from bot.core import Said, load
from bot.core.sharing import take
from bot.errors import UserError
from bot.ui import Card

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Card | None]])

_ACTIONS: dict[str, tuple[Audience, Callable[..., Awaitable[Card | None]]]] = {}


@dataclass(frozen=True)
class Form:
    """What somebody filled in. It is the one argument of the form's action."""

    texts: dict[str, str]  # by their inputs' ids
    files: list[discord.Attachment]


def action(name: str, audience: Audience = Audience.BROWSER) -> Callable[[Handler], Handler]:
    """Handle the buttons with this name. Posted buttons hold it, so it must never change.

    The handler gets a Visit and then the button's arguments, as the types that it declares.
    """

    def register(handler: Handler) -> Handler:
        _ACTIONS[name] = (audience, handler)
        return handler

    return register


async def run_action(visit: Visit, name: str, *arguments: object) -> Card | None:
    """This, or `run_command`, is how one feature uses another."""
    _, handler = _ACTIONS[name]
    return await handler(visit, *arguments)


async def dispatch(interaction: discord.Interaction) -> None:
    data = cast(dict[str, Any], interaction.data or {})
    prefix, _, call = data.get("custom_id", "").partition(":")
    if prefix != PREFIX:
        return
    name, *arguments = call.split(":")
    audience, handler = _ACTIONS.get(name, (Audience.SENDER, _from_another_version))
    if interaction.type is discord.InteractionType.modal_submit:
        form = _form_in(interaction)
        said = Said(passages=[text for text in form.texts.values() if text])
        await serve(interaction, audience, lambda visit: handler(visit, form), said)
        return

    async def press(visit: Visit) -> Card | None:
        _, *parameters = inspect.signature(handler).parameters.values()
        typed = zip(parameters, arguments + data.get("values", []), strict=False)
        return await handler(visit, *(parameter.annotation(value) for parameter, value in typed))

    await serve(interaction, audience, press, Said())


async def _from_another_version(visit: Visit, form: str = "") -> Card:
    raise UserError("That button is from another version of Prattle. Run the command again.")


@action("share", Audience.EVERYONE)
async def share(visit: Visit, record: int) -> Card:
    card, sources_read = await take(visit.caller, record, Card)
    small = visit.pen.small if card.title else visit.pen.subtext
    by = small(f"Shown by {visit.pen.text(visit.interaction.user.display_name, 40)}")
    shown = frozenset(sources_read) if card.sources is None else card.sources
    return replace(card, lines=[*card.lines, by], sources=shown)


@action("story", Audience.SENDER)
async def it_is_a_story(visit: Visit, request: int) -> Card | None:
    held = visit.client.held_stories.pop(request, None)
    if held is None:
        raise UserError("I no longer have that text. Please send it again.")
    audience, handle = held
    await visit.address(audience)
    return cast(Card | None, await handle(visit))


@action("which", Audience.SENDER)
async def which_source(visit: Visit, record: int, source: str) -> Card | None:
    postponed, _ = await load(visit.caller, record, Postponed)
    return await run_command(visit, postponed.command, **postponed.options, source=source)


def _form_in(interaction: discord.Interaction) -> Form:
    data = cast(dict[str, Any], interaction.data)
    inputs = [label["component"] for label in data["components"] if "component" in label]
    files = data.get("resolved", {}).get("attachments", {}).values()
    return Form(
        {each["custom_id"]: each.get("value") or "" for each in inputs},
        [discord.Attachment(data=file, state=interaction._state) for file in files],
    )
