"""Bringing a database file up to the newest format, all or nothing.

A step is a numbered script in migrations/. What SQL cannot do is in a Python file of the same
name, whose `upgrade` runs after the script.
"""

import runpy
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import UserError

BUSY_SECONDS = 60
_MIGRATIONS = Path(__file__).parent / "migrations"
# With so small a cache, a full disk shows during the work, before either file is committed.
_WHILE_UPGRADING = """PRAGMA page_size = 16384; PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY; PRAGMA cache_size = 2"""
_APPLICATION_IDS = {"models": 0x50524154, "activity": 0x50524141}  # "PRAT", "PRAA"


@contextmanager
def upgrading(
    path: Path, schema: str, models: sqlite3.Connection | None = None
) -> Iterator[sqlite3.Connection]:
    """Every step is in one transaction, which is committed only if the block ends well."""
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
        if _checked_version(connection, path, schema, len(steps)) < len(steps):
            connection.executescript(f"{_WHILE_UPGRADING}; BEGIN IMMEDIATE")
            # Another process, started at the same moment, may have got there first.
            for step in steps[_checked_version(connection, path, schema, len(steps)) :]:
                _apply(connection, step, models or connection)
            connection.execute(f"PRAGMA application_id = {_APPLICATION_IDS[schema]}")
            connection.execute(f"PRAGMA user_version = {len(steps)}")
        yield connection
        connection.commit()
        connection.execute("PRAGMA journal_mode = WAL")  # a backup is written without it


def _apply(connection: sqlite3.Connection, step: Path, models: sqlite3.Connection) -> None:
    """A statement at a time, since `executescript` would commit."""
    statement = ""
    for part in step.read_text(encoding="utf-8").split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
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
