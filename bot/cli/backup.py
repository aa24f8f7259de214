"""prattle backup"""

import sqlite3
import tempfile
from pathlib import Path

import click

from bot.cli.terminal import OUTPUT, Terminal, with_terminal
from bot.core import activity_path
from bot.errors import DamageError, StorageError, UserError
from bot.ui import Card


@click.command()
@click.argument("target", type=OUTPUT)
@with_terminal(changes=True, needs_database=True)
async def backup(terminal: Terminal, target: Path) -> None:
    """Copy both databases, to TARGET and a file beside it. The bot may be running."""
    services = terminal.caller.services
    copies, damage = [target, activity_path(target)], None
    if taken := next((path for path in copies if path.exists()), None):
        raise UserError(f"{taken} exists already. Pick a new name for the backup.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # They get their names last, so that half a backup is never taken for a whole one.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            try:
                await services.activity.copy_to(Path(folder, activity_path(target).name))
            except DamageError as error:
                damage = error
            await services.models.copy_to(Path(folder, target.name))
            for copy in sorted(Path(folder).iterdir(), key=lambda path: path.name == target.name):
                if copy.name == target.name or not damage:
                    copy.replace(target.with_name(copy.name)).chmod(0o600)
    except DamageError:
        raise
    except (OSError, sqlite3.Error, StorageError) as error:
        raise UserError(f"Cannot write the backup {target}: {error.__cause__ or error}.") from None
    if damage:
        raise UserError(f"Wrote only {target}, which has every model. {damage.for_host}")
    names = [str(path) for path in copies]
    terminal.show(
        Card("", [f"Wrote {' and '.join(names)}. Keep them together."], data={"files": names})
    )
