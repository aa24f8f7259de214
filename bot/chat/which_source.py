"""Asking which source was meant. The answer runs the command again, with that source's number."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.store.sources import SourceRow
from bot.ui import Card, Pen
from bot.ui.control import which_source_card
from bot.usecases.common import Caller, save

_MOST_OFFERED = 25
_NAME_SECONDS = 2


@dataclass(frozen=True)
class Postponed:
    command: str
    options: dict[str, str | int | bool]


async def ask_which(
    interaction: discord.Interaction, caller: Caller, pen: Pen, rows: list[SourceRow]
) -> Card:
    rows = sorted(rows, key=lambda row: (row.owner != caller.user, -row.id))[:_MOST_OFFERED]
    record = None
    if command := interaction.command:
        options = {name: value for name, value in interaction.namespace if name != "source"}
        record = await save(caller, Postponed(command.qualified_name, options))
    names = await _names(interaction, {row.owner for row in rows if row.owner})
    return which_source_card(pen, rows, names, record)


async def _names(interaction: discord.Interaction, users: set[int]) -> dict[int, str]:
    """Prattle stores no names, so it asks Discord for them, and makes do with those that come."""
    names = {interaction.user.id: interaction.user.display_name}

    async def look_up(guild: discord.Guild, user: int) -> None:
        with suppress(discord.HTTPException):
            names[user] = (await guild.fetch_member(user)).display_name

    if guild := interaction.guild:
        with suppress(TimeoutError):
            async with asyncio.timeout(_NAME_SECONDS):
                await asyncio.gather(*(look_up(guild, user) for user in users - names.keys()))
    return names
