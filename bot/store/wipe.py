"""Wiping the last traces of deleted rows from a database file and its journal.

SQLite zeroes a row when it deletes it (secure_delete). But if it has moved that row between pages,
an old copy can lie in the unused part of a page. VACUUM writes every page afresh. Readers go on
meanwhile, and see the file as it was.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

_PATIENCE_SECONDS = 5


class NotWipedError(Exception):
    """Its message is the cause, in words that can follow "because"."""


def wipe(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None)) as connection:
            _rewrite(connection, path)
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise NotWipedError("another program is holding the database") from error
        raise NotWipedError(
            "the host's disk is failing, or has no room for two more copies of the database"
        ) from error


def _rewrite(connection: sqlite3.Connection, path: Path) -> None:
    # VACUUM works on a copy, which must stay in the folder that the host encrypts.
    folder = str(path.parent.resolve()).replace("'", "''")
    connection.execute(f"PRAGMA temp_store_directory = '{folder}'")
    version = connection.execute("PRAGMA data_version").fetchone()
    try:
        connection.execute("VACUUM")
    finally:
        _empty_the_journal(connection)  # which also frees the room that a failed VACUUM took
    connection.execute("BEGIN IMMEDIATE")
    # If another program has written since, it may have deleted something, so a wipe stays due.
    if connection.execute("PRAGMA data_version").fetchone() == version:
        connection.execute("DELETE FROM wipe_due")
    connection.commit()


def _empty_the_journal(connection: sqlite3.Connection) -> None:
    [(is_busy, *_)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if is_busy:
        raise NotWipedError("another program is reading the database")
