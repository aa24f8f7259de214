"""The twins of /teacher that differ from their commands. Whoever has the database is a teacher."""

import sys

import click

from bot.cli.terminal import NAME, Terminal, twin
from bot.core import removing
from bot.core.sources import list_sources
from bot.errors import UserError
from bot.ui.notices import removed_card
from cogs.teacher import cards, changes


@twin("teacher reset", changes=True)
@click.option("--yes", is_flag=True, help="Do not ask first.")
async def reset(terminal: Terminal, yes: bool) -> None:
    """Remove every source."""
    if not yes:
        question = cards.reset_question(len(await list_sources(terminal.caller))).text
        if not sys.stdin.isatty():
            raise UserError(f"{question} Add --yes to go ahead.")
        click.confirm(f"{question} Go ahead?", abort=True)
    terminal.show(removed_card(terminal.pen, await removing.reset(terminal.caller)))


@twin("teacher copy", changes=True)
@click.argument("origin", type=NAME)
async def copy(terminal: Terminal, origin: str) -> None:
    """Add the sources of the channel ORIGIN to --channel."""
    terminal.show(cards.copied_card(terminal.pen, await changes.copy(terminal.caller, origin)))
