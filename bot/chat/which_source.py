"""Asking which source was meant. The answer runs the command again, with that source's number."""

from dataclasses import dataclass

import discord

from bot.chat.names import display_names
from bot.core import Caller, save
from bot.store.sources import SourceRow
from bot.ui import Card, Menu, Pen, plural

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


def which_source_card(
    pen: Pen, rows: list[SourceRow], names: dict[int, str], record: int | None
) -> Card:
    lines, options = [], list[tuple[str, int | str]]()
    for row in rows:
        name = names.get(row.owner or 0, "")
        owner = row.owner and (pen.text(name, 40) or pen.person(row.owner))
        facts = [pen.text(row.title, 70), plural(row.tokens, "token"), owner and f"from {owner}"]
        lines.append(f"{pen.fixed(f'#{row.id}')} {' · '.join(str(each) for each in facts if each)}")
        options.append((f"#{row.id} {pen.plain(name, 32)} · {pen.plain(row.title, 50)}", row.id))
    lines.append(pen.small("You can also type its number as the source."))
    menu = Menu("Pick a source…", "which", (record,), options) if record else None
    return Card("Which source do you mean?", lines, menu=menu)
