"""Bringing a database file up to the newest format, each step all or nothing.

A step is a numbered script in migrations/. What SQL cannot do is in a Python file of the same
name, whose `upgrade` runs after the script and in the same transaction.
"""

import runpy
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import UserError

BUSY_SECONDS = 60
_MIGRATIONS = Path(__file__).parent / "migrations"
_APPLICATION_IDS = {"models": 0x50524154, "activity": 0x50524141}  # "PRAT", "PRAA"


def migrate(path: Path, schema: str, models: Path) -> None:
    if sqlite3.sqlite_version_info < (3, 35):
        raise UserError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Prattle needs 3.35 or newer. "
            "Install a newer Python, or use Docker."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # names the cause if it cannot be written, and keeps it private
    steps = sorted((_MIGRATIONS / schema).glob("*.sql"))
    with closing(sqlite3.connect(path, BUSY_SECONDS, isolation_level=None)) as connection:
        version = _checked_version(connection, path, schema, len(steps))
        for number, step in enumerate(steps[version:], version + 1):
            try:
                _apply(connection, step, models)
                connection.execute(f"PRAGMA application_id = {_APPLICATION_IDS[schema]}")
                connection.execute(f"PRAGMA user_version = {number}")
                connection.commit()
            except sqlite3.OperationalError:
                connection.rollback()
                # Another process, started at the same moment, may have got there first.
                if _checked_version(connection, path, schema, len(steps)) < number:
                    raise
        connection.execute("PRAGMA journal_mode = WAL")  # a backup is written without it


def _apply(connection: sqlite3.Connection, step: Path, models: Path) -> None:
    connection.executescript(
        f"""PRAGMA page_size = 16384; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
        BEGIN IMMEDIATE; {step.read_text(encoding="utf-8")}"""
    )
    if (code := step.with_suffix(".py")).exists():
        runpy.run_path(str(code))["upgrade"](connection, models)


def _checked_version(connection: sqlite3.Connection, path: Path, schema: str, newest: int) -> int:
    [(version, application, tables)] = connection.execute(
        """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id"""
    )
    if version > newest:
        raise UserError(
            f"The database {path} is from a newer version of Prattle (format {version}; this "
            f"version reads up to {newest}). It was left untouched. Upgrade Prattle to open it."
        )
    if tables and application != _APPLICATION_IDS[schema]:
        raise UserError(f"{path} is not Prattle's {schema} database. It was left untouched.")
    return int(version)
