"""One SQLite file: reading it, and writing to it all or nothing."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.errors import DamageError, StorageError, UserError
from bot.store.migrate import BUSY_SECONDS, upgrading

log = logging.getLogger(__name__)

# SQLite's temporary files would hold users' text, outside the folder that the host encrypts.
_READING = "PRAGMA temp_store = MEMORY"
_WRITING = f"""{_READING}; PRAGMA journal_size_limit = 32000000; PRAGMA cache_size = -8000;
    PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"""
# A model keeps the rows that it has read, so a snapshot has little use for SQLite's own cache.
_SNAPSHOT = f"{_READING}; PRAGMA cache_size = -800"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_TROUBLES = {
    sqlite3.SQLITE_FULL: "The disk is full",
    sqlite3.SQLITE_IOERR: "The disk is full or failing",
    sqlite3.SQLITE_READONLY: "The database cannot be written to",
    sqlite3.SQLITE_BUSY: "Another program is holding the database",
}
_CURES = {
    "models": "Stop the bot and restore a backup.",
    "activity": "Stop the bot and move that file away, with its -wal and -shm, or restore a "
    "backup. Without it, only old buttons, scoreboards and marks are lost.",
}


class Connection:
    """It is opened when it is first used."""

    def __init__(self, database: "Database", settings: str) -> None:
        self._database, self._settings = database, settings
        self._opened: aiosqlite.Connection | None = None
        self._opening = asyncio.Lock()

    async def execute(self, sql: str, *values: Any) -> list[Any]:
        """Run any statement, and give its rows."""
        with self._database.explaining_trouble():
            return list(await (await self._open()).execute_fetchall(sql, values))

    async def execute_each(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._database.explaining_trouble():
            await (await self._open()).executemany(sql, rows)

    async def roll_back(self) -> None:
        if self._opened:
            await self._opened.rollback()

    async def close(self) -> None:
        if self._opened:
            await self._opened.close()

    async def _open(self) -> aiosqlite.Connection:
        async with self._opening:
            if self._opened is None:
                path = self._database.path
                connection = aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
                # A program that forgets to close the bot should still exit. Commits are safe.
                connection._thread.daemon = True
                self._opened = await connection
                await connection.executescript(self._settings)
        return self._opened


class Database:
    """Reads have a connection of their own, so they never wait for a write."""

    def __init__(self, path: Path, schema: str, synchronous: str) -> None:
        self.path, self._schema = path, schema
        self.reader = Connection(self, _READING)
        self._writer = Connection(self, f"{_WRITING}; PRAGMA synchronous = {synchronous}")
        self._writing = asyncio.Lock()
        self._is_damaged = False
        self._idle_snapshots: list[sqlite3.Connection] = []
        self._thread = threading.local()

    @contextmanager
    def upgrading(self, models: sqlite3.Connection | None = None) -> Iterator[sqlite3.Connection]:
        """Make the file, or bring it up to date."""
        try:
            with (
                self.explaining_trouble(),
                upgrading(self.path, self._schema, models) as connection,
            ):
                yield connection
        except DamageError:
            raise
        except StorageError as error:
            raise UserError(
                f"Cannot open or upgrade the database {self.path}. {error.trouble}. Nothing in it "
                "was changed."
            ) from None
        except (sqlite3.Error, OSError) as error:
            raise UserError(f"Cannot open the database {self.path}: {error}.") from None

    @property
    def is_writing(self) -> bool:
        return self._writing.locked()

    async def close(self) -> None:
        await self.reader.close()
        while self._idle_snapshots:
            self._idle_snapshots.pop().close()
        async with self._writing:
            await self._writer.close()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """For a worker thread's many tiny reads. Whoever writes meanwhile, it sees no change."""
        with self.explaining_trouble():
            try:
                connection = self._idle_snapshots.pop()
            except IndexError:
                connection = sqlite3.connect(self.path, BUSY_SECONDS, check_same_thread=False)
                connection.executescript(_SNAPSHOT)
            self._thread.connection = connection
            try:
                connection.execute("BEGIN")
                yield
            finally:
                del self._thread.connection
                connection.rollback()
                self._idle_snapshots.append(connection)

    def read(self, sql: str, *values: Any) -> list[Any]:
        """From this thread's snapshot."""
        rows: list[Any] = self._thread.connection.execute(sql, values).fetchall()
        return rows

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.write_access() as connection:
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield connection
                await connection.execute("COMMIT")
            except BaseException:
                await connection.roll_back()
                raise

    @asynccontextmanager
    async def write_access(self) -> AsyncIterator[Connection]:
        """Enough for a single statement, which is a transaction by itself."""
        async with self._writing:
            yield self._writer

    async def copy_to(self, path: Path) -> None:
        await self.reader.execute("VACUUM INTO ?", str(path))

    @contextmanager
    def explaining_trouble(self) -> Iterator[None]:
        """Once damage is seen the file is left alone, since writing could make it worse."""
        if self._is_damaged:
            raise self._damage()
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE:
                self._is_damaged = True
                log.error("%s", self._damage().for_host)
                raise self._damage() from error
            if code in _TROUBLES:
                raise StorageError(_TROUBLES[code]) from error
            raise

    def _damage(self) -> DamageError:
        return DamageError(f"The database {self.path} is damaged. {_CURES[self._schema]}")
