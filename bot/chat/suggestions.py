"""Autocomplete. Discord shows at most 25 choices of 100 characters, and sends free text anyway."""

from collections.abc import Iterable

import discord
from discord.app_commands import Choice

from bot.chat.visit import caller_of
from bot.core import Said, check_for_danger
from bot.core.predicting import complete_context
from bot.core.rules import channel_mask
from bot.core.sources import list_sources
from bot.errors import UserError, shorten
from bot.steering.strategies import SUGGESTED
from bot.steering.temperature import NAMED, parse_temperature
from bot.ui import Pen

_MOST = 25
_TEMPERATURE_HINTS = {
    "cold": "always the commonest word",
    "cool": "favours common words",
    "normal": "true to the counts",
    "hot": "favours rare words",
    "boiling": "every choice equally likely",
}


def _matching(typed: str, labelled: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    wanted = typed.strip().casefold()
    return [
        Choice(name=shorten(label, 100), value=value)
        for label, value in labelled
        if wanted in f"{label} {value}".casefold()
    ][:_MOST]


async def temperatures(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    try:
        if typed.strip().lower() not in NAMED:
            number = f"{parse_temperature(typed):g}"
            return [Choice(name=f"T = {number}", value=number)]
    except UserError:
        pass  # not a number, so perhaps the start of a name
    return _matching(
        typed, ((f"{name}: {hint}", name) for name, hint in _TEMPERATURE_HINTS.items())
    )


async def strategies(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return _matching(typed, ((f"{each.name}: {each.hint}", each.name) for each in SUGGESTED))


async def corpora(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    caller = caller_of(interaction)
    pen = Pen(await channel_mask(caller))
    labelled = [
        (f"{pen.plain(corpus.title, 60)} · {'ready' if ready else 'will download'}", corpus.name)
        for corpus, ready in await caller.services.library.listing()
    ]
    return _matching(typed, labelled)


async def sources(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """One's own first, and the newest first."""
    caller = caller_of(interaction)
    pen = Pen(await channel_mask(caller))
    rows = sorted(await list_sources(caller), key=lambda row: (row.owner != caller.user, -row.id))
    rows = [row for row in rows if typed.strip().casefold() in f"#{row.id} {row.title}".casefold()]
    return _matching(
        "",
        (
            (
                f"#{row.id} {pen.plain(row.title, 80)}" + " · yours" * (row.owner == caller.user),
                str(row.id),
            )
            for row in rows[:_MOST]
        ),
    )


async def contexts(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    caller = caller_of(interaction)
    mask = await channel_mask(caller)
    try:
        await check_for_danger(caller, Said(prompts=[typed]))
        found = await complete_context(caller, typed[:100], _MOST)
    except UserError:
        return []
    return _matching(
        "", ((text, text) for text in found if len(text) <= 100 and mask.text(text) == text)
    )
