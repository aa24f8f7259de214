"""prattle backup. It never upgrades the files, so a backup can always take an upgrade back."""

import asyncio
import logging
import sqlite3
import tempfile
from pathlib import Path

import click

from bot.cli.terminal import OUTPUT, print_json
from bot.config import load_settings
from bot.core.services import activity_path, databases_at
from bot.errors import DamageError, StorageError, UserError
from bot.store.database import Database


@click.command()
@click.argument("target", type=OUTPUT)
@click.option("--db", type=OUTPUT, help="The SQLite file.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def backup(target: Path, db: Path | None, as_json: bool) -> None:
    """Copy both databases, to TARGET and a file beside it. The bot may be running."""
    logging.getLogger("bot").addHandler(logging.NullHandler())  # errors are printed once
    origin = db or load_settings().database_path
    if not origin.exists():
        raise UserError(f"There is no database at {origin}.")
    if taken := next((path for path in (target, activity_path(target)) if path.exists()), None):
        raise UserError(f"{taken} exists already. Pick a new name for the backup.")
    try:
        names = [*map(str, _copy_both(origin, target))]
    except DamageError:
        raise
    except (OSError, sqlite3.Error, StorageError) as error:
        raise UserError(f"Cannot write the backup {target}: {error.__cause__ or error}.") from None
    if as_json:
        print_json({"files": names})
    else:
        click.echo(f"Wrote {' and '.join(names)}. Keep them together.")


def _copy_both(origin: Path, target: Path) -> list[Path]:
    (models, activity), copies, damage = databases_at(origin), [target], None
    target.parent.mkdir(parents=True, exist_ok=True)
    # They get their names last, so that half a backup is never taken for a whole one.
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        try:
            if activity.path.exists():
                asyncio.run(_copy(activity, Path(folder, activity_path(target).name)))
                copies.append(activity_path(target))
        except DamageError as error:
            damage = error
        asyncio.run(_copy(models, Path(folder, target.name)))
        for copy in reversed(copies):
            Path(folder, copy.name).replace(copy).chmod(0o600)
    if damage:
        raise UserError(f"Wrote only {target}, which has every model. {damage.for_host}")
    return copies


async def _copy(database: Database, path: Path) -> None:
    try:
        await database.copy_to(path)
    finally:
        await database.close()
