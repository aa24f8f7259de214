"""A card as a Discord message, within Discord's limits."""

import io
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.core import Caller
from bot.errors import shorten
from bot.ui import Card, File
from bot.ui.drawing import draw, print_pdf

PREFIX = "prattle"
_COLOUR = 0x8E6BBF
_CONTENT_LIMIT, _DESCRIPTION_LIMIT = 2_000, 4_096
_ALT_LIMIT = 1_000
_PICTURE_NAME = "picture.png"


@dataclass(frozen=True)
class Message:
    card: Card
    picture: bytes | None = None

    @classmethod
    async def of(cls, caller: Caller, card: Card) -> "Message":
        if paper := card.document:  # Typst keeps a few hundred megabytes of each one
            async with caller.services.workers.turn("printing", caller.user):
                pdf = await caller.services.workers.once(print_pdf, paper.template, paper.data)
            card = replace(card, files=[File(paper.name, pdf)])
        if card.picture:
            return cls(
                card, await caller.services.workers.for_user(caller.user, draw, card.picture)
            )
        return cls(card)

    def parts(self, *, editing: bool = False) -> dict[str, Any]:
        """Keyword arguments for a send or an edit. Sending uses up files, so each call is fresh."""
        card = self.card
        files = [discord.File(io.BytesIO(file.data), file.name) for file in card.files]
        parts: dict[str, Any] = {"content": None, "embeds": []}
        if card.title:
            text = _fit(card.text, _DESCRIPTION_LIMIT)
            embed = discord.Embed(title=card.title, description=text, colour=_COLOUR)
            if self.picture and card.picture:
                alt = shorten(card.picture.alt, _ALT_LIMIT)
                files.append(discord.File(io.BytesIO(self.picture), _PICTURE_NAME, description=alt))
                embed.set_image(url=f"attachment://{_PICTURE_NAME}")
            parts["embeds"] = [embed]
        else:
            parts["content"] = _fit(card.text, _CONTENT_LIMIT)
        if editing:
            return parts | {"attachments": files, "view": _view(card)}
        return {
            key: part
            for key, part in (parts | {"files": files, "view": _view(card)}).items()
            if part
        }


def custom_id(action: str, *arguments: int | str) -> str:
    return ":".join([PREFIX, action, *map(str, arguments)])


def arguments_of(message: discord.Message | None, action: str) -> list[str]:
    """Those of its button for this action. Empty if it has no such button."""
    rows = message.components if message else []
    controls = [each for row in rows if isinstance(row, discord.ActionRow) for each in row.children]
    calls = ((each.custom_id or "").split(":") for each in controls)
    return next((call[2:] for call in calls if call[:2] == [PREFIX, action]), [])


def _view(card: Card) -> discord.ui.View | None:
    if not card.buttons and not card.menu:
        return None
    view = discord.ui.View(timeout=None)
    if menu := card.menu:
        options = [
            discord.SelectOption(label=shorten(label, 90), value=str(value))
            for label, value in menu.options[:25]
        ]
        view.add_item(
            discord.ui.Select(
                custom_id=custom_id(menu.action, *menu.arguments),
                placeholder=menu.placeholder,
                options=options,
            )
        )
    for button in card.buttons:
        view.add_item(
            discord.ui.Button(
                label=shorten(button.label, 70),
                custom_id=custom_id(button.action, *button.arguments),
                style=discord.ButtonStyle[button.style],
                disabled=not button.enabled,
                row=button.row,
            )
        )
    view.stop()  # actions.dispatch answers every press, so discord.py need not keep the view
    return view


def _fit(text: str, limit: int) -> str:
    """Cards are built to fit, and this is the last resort. It drops whole lines from the end."""
    lines, ending = text.split("\n"), ""
    while len(("\n".join(lines) + ending).encode("utf-16-le")) > 2 * limit:
        lines.pop()
        in_code = sum(line == "```" for line in lines) % 2
        ending = ("\n```" if in_code else "") + "\n*The rest does not fit in one message.*"
    return "\n".join(lines) + ending
