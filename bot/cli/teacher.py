"""prattle teacher and prattle forget-me. Whoever can open the database is the teacher."""

import sys

import click

from bot.cli.terminal import NAME, Terminal, argument, twin
from bot.errors import UserError
from bot.ui import control
from bot.usecases import privacy, removing, rules, sources


@click.group()
def teacher() -> None:
    """Change a channel's sources and rules."""


@teacher.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
@twin(changes=True)
async def reset(terminal: Terminal, yes: bool) -> None:
    """Remove every source."""
    if not yes:
        question = control.reset_question(len(await sources.list_sources(terminal.caller))).text
        if not sys.stdin.isatty():
            raise UserError(f"{question} Add --yes to go ahead.")
        click.confirm(f"{question} Go ahead?", abort=True)
    removal = await removing.reset(terminal.caller)
    numbers = [row.id for row in removal.removed]
    terminal.show(control.removed_card(terminal.pen, removal), {"removed": numbers})


@teacher.command()
@click.option("--locked", type=bool, default=True, help="false lets everyone train again.")
@twin(changes=True)
async def lock(terminal: Terminal, locked: bool) -> None:
    """Let only teachers train in Discord."""
    await rules.set_lock(terminal.caller, locked)
    terminal.show(control.lock_card(locked), {"locked": locked})


@teacher.command()
@argument("source", type=NAME, required=True)
@argument("weight", type=int, required=True)
@twin(changes=True)
async def weight(terminal: Terminal, source: str, weight: int) -> None:
    """Make a source count 0 to 1,000 times."""
    row = await sources.weigh(terminal.caller, source, weight)
    terminal.show(control.weight_card(terminal.pen, row), row._asdict())


@teacher.command()
@click.argument("origin", type=NAME)
@twin(changes=True)
async def copy(terminal: Terminal, origin: str) -> None:
    """Add the sources of the channel ORIGIN to --channel."""
    copies = await sources.copy(terminal.caller, origin)
    terminal.show(control.copied_card(terminal.pen, copies), {"copied": list(copies.values())})


@teacher.command("filter")
@click.option("--add", type=NAME, default="", help="Words or phrases to mask, with commas between.")
@click.option("--allow", type=NAME, default="", help="Words or phrases never to mask.")
@click.option("--enabled", type=bool, default=None, help="false turns the filter off.")
@twin(changes=True)
async def change_filter(terminal: Terminal, add: str, allow: str, enabled: bool | None) -> None:
    """See or change which words are masked."""
    word_filter = await rules.change_filter(terminal.caller, add, allow, enabled)
    terminal.show(control.filter_card(terminal.pen, word_filter), word_filter)


@teacher.command()
@click.option("--enabled", type=bool, required=True, help="false turns them off.")
@twin(changes=True)
async def replies(terminal: Terminal, enabled: bool) -> None:
    """Turn playful replies on or off."""
    await rules.set_switch(terminal.caller, "replies", enabled)
    terminal.show(control.replies_card(enabled), {"enabled": enabled})


@click.command("forget-me")
@click.argument("user_id", type=click.IntRange(1, 2**63 - 1))
@twin(changes=True, needs_database=True)
async def forget_me(terminal: Terminal, user_id: int) -> None:
    """Delete all that a Discord user sent, without asking, for one who cannot use /forget-me."""
    forgotten = await privacy.forget(terminal.caller, user_id)
    terminal.show(control.forgotten_card(terminal.pen, forgotten), forgotten)
