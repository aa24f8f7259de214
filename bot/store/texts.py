"""Counted texts. Each is stored once, however many channels use it."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database import Connection

Insert = tuple[str, tuple[str | bytes, ...]]  # a statement, and its values after the text's id


@dataclass(frozen=True)
class PackedText:
    body: str
    digest: bytes
    size: int
    tokens: int
    sentences: int
    left_out: str
    inserts: Iterable[Insert]  # they may be made only as they are needed


class StoredText(NamedTuple):
    id: int
    digest: bytes
    size: int
    tokens: int
    sentences: int
    left_out: str


async def find_text(connection: Connection, fingerprint: bytes) -> StoredText | None:
    rows = await connection.execute(
        """SELECT id, digest, size, length(positions) / 4, sentences, left_out
        FROM texts JOIN streams ON text = id WHERE fingerprint = ?""",
        fingerprint,
    )
    return StoredText(*rows[0]) if rows else None


async def insert_text(connection: Connection, fingerprint: bytes, text: PackedText) -> StoredText:
    [(text_id,)] = await connection.execute(
        """INSERT INTO texts (id, fingerprint, digest, size, sentences, left_out)
        SELECT max(?, coalesce(max(id), 0) + 1), ?, ?, ?, ?, ? FROM texts RETURNING id""",
        time.time_ns() // 1_000,  # rising, since SQLite is quickest at adding rows to the end
        *(fingerprint, text.digest, text.size, text.sentences, text.left_out),
    )
    inserts = iter(text.inserts)
    insert: Insert | None = ("INSERT INTO text_bodies VALUES (?, ?)", (text.body,))
    while insert:  # SQLite writes one while Python makes the next
        writing = connection.execute(insert[0], text_id, *insert[1])
        _, insert = await asyncio.gather(writing, asyncio.to_thread(next, inserts, None))
    return StoredText(text_id, text.digest, text.size, text.tokens, text.sentences, text.left_out)


async def drop_unused_texts(connection: Connection) -> None:
    """Safe at any time: a training that loses a text that it wrote ahead writes it again."""
    await connection.execute(
        "DELETE FROM texts WHERE NOT EXISTS (SELECT 1 FROM sources WHERE text = texts.id)",
    )
