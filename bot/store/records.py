"""What a message's buttons need later, such as an explanation. It outlives a restart."""

import json
import secrets
import time
import zlib
from enum import StrEnum
from typing import NamedTuple, TypeVar

import msgspec

from bot.store.database import Connection
from bot.store.sources import Place

T = TypeVar("T")

SMALLEST_RECORD_BYTES = 10_000  # so that a limit on bytes also limits rows


class Stage(StrEnum):
    """How far a round has got."""

    OPEN = "open"  # a teacher's, which the class waits for
    FRIENDLY = "friendly"  # a student's, which is open but holds nobody back
    LAPSED = "lapsed"  # it takes no more votes, but can still be revealed
    REVEALED = "revealed"
    FOLLOWED = "followed"  # its Next round button has been used


class Record(NamedTuple):
    author: int | None
    typists: list[int]  # who typed the prompt in it
    sources: list[int]  # whose words it holds
    stage: str | None
    body: bytes


def encode(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), 1)


def decode(body: bytes, kind: type[T]) -> T:
    return msgspec.msgpack.decode(zlib.decompress(body), type=kind)


def checksum(word: str) -> int:
    """Enough to pick a word out of a menu again, and too little to tell which word it was."""
    return zlib.crc32(word.encode()) & 0xFFFF


async def save_record(
    connection: Connection, place: Place, kind: type, record: Record, room: float
) -> int:
    number = secrets.randbits(62) + 1
    await connection.execute(
        "INSERT INTO new_record VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(number, *place, kind.__name__, record.author),
        *(json.dumps(record.typists), json.dumps(record.sources), time.time(), record.stage),
        *(max(len(record.body), SMALLEST_RECORD_BYTES), record.body, room),
    )
    return number


async def read_record(
    connection: Connection, channel: str, record: int, kind: type, since: float
) -> Record | None:
    rows = await connection.execute(
        """SELECT author, typists, sources, stage, body FROM records
        WHERE id = ? AND channel = ? AND kind = ? AND saved_at > ?""",
        *(record, channel, kind.__name__, since),
    )
    for author, typists, sources, stage, body in rows:
        return Record(author, json.loads(typists), json.loads(sources), stage, body)
    return None


async def channel_of(connection: Connection, record: int | None) -> str | None:
    rows = await connection.execute("SELECT channel FROM records WHERE id = ?", record)
    return str(rows[0][0]) if rows else None


async def drop_record(connection: Connection, record: int) -> bool:
    return bool(await connection.execute("DELETE FROM records WHERE id = ? RETURNING 1", record))


async def sources_held(connection: Connection) -> dict[int, str]:
    """Each source that a record holds, with its channel."""
    return dict(await connection.execute("SELECT value, channel FROM records, json_each(sources)"))


async def drop_records_of(connection: Connection, channel: str, sources: list[int]) -> None:
    await connection.execute(
        """DELETE FROM records WHERE channel = ? AND EXISTS (
            SELECT 1 FROM json_each(sources) WHERE value IN (SELECT value FROM json_each(?)))""",
        *(channel, json.dumps(sources)),
    )


async def read_note(connection: Connection, name: str) -> str | None:
    rows = await connection.execute("SELECT value FROM notes WHERE name = ?", name)
    return str(rows[0][0]) if rows else None


async def write_note(connection: Connection, name: str, value: str) -> None:
    await connection.execute("REPLACE INTO notes VALUES (?, ?)", name, value)
