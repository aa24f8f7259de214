"""Asking which source was meant. The answer runs the command again, with that source's number."""

from dataclasses import dataclass

import discord

from bot.chat.names import display_names
from bot.store.sources import SourceRow
from bot.ui import Card, Pen
from bot.ui.control import which_source_card
from bot.usecases.common import Caller, save

_MOST_OFFERED = 25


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
    names = await display_names(interaction, {row.owner for row in rows if row.owner})
    return which_source_card(pen, rows, names, record)
