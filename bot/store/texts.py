"""Counted texts: packing one for the database, writing it, and reading its index back."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import orjson

from bot.ngram.index import Index
from bot.ngram.sentences import Numbers
from bot.store.database import Connection

_INT32 = np.dtype("<i4")
# Rows travel as JSON arrays of keys, one array for each count. SQLite reads those itself, which
# is faster than binding each value and leaves Python free meanwhile.
_INSERT_ROWS = "INSERT INTO {}_rows (count, words) SELECT ?, value FROM json_each(?)"


class PackedIndex(NamedTuple):
    words: str
    spellings: str
    votes: bytes
    tokens: bytes
    positions: bytes
    sentences: int

    def unpack(self) -> Index:
        votes, tokens, positions = (
            np.frombuffer(numbers, _INT32).astype(np.int32, copy=False)
            for numbers in (self.votes, self.tokens, self.positions)
        )
        words = self.words.split("\n")
        spellings = [
            usual or word for usual, word in zip(self.spellings.split("\n"), words, strict=True)
        ]
        return Index(words, spellings, votes, tokens, positions, self.sentences)


@dataclass(frozen=True)
class PackedText:
    """A few long strings, which pass cheaply from a worker process."""

    body: bytes
    digest: bytes
    index: PackedIndex
    words: str
    rows: dict[str, list[tuple[int, str]]]


class StoredText(NamedTuple):
    id: int
    digest: bytes
    size: int
    tokens: int
    sentences: int


def pack_text(body: str, index: Index) -> PackedText:
    votes, tokens, positions = (
        numbers.astype(_INT32, copy=False).tobytes()
        for numbers in (index.votes, index.tokens, index.positions)
    )
    words = "\n".join(index.words)
    unusual = ["" if s == word else s for s, word in zip(index.spellings, index.words, strict=True)]
    return PackedText(
        body=body.encode(),
        digest=hashlib.sha256(words.encode() + tokens).digest(),
        index=PackedIndex(words, "\n".join(unusual), votes, tokens, positions, index.sentences),
        words=_json(index.words),
        rows={"bigram": _rows_by_count(index, 2), "trigram": _rows_by_count(index, 3)},
    )


async def find_text(connection: Connection, fingerprint: bytes) -> StoredText | None:
    rows = await connection.fetch(
        """SELECT id, digest, size, length(tokens) / 4, sentences
        FROM texts JOIN text_indexes ON text = id WHERE fingerprint = ?""",
        fingerprint,
    )
    return StoredText(*rows[0]) if rows else None


async def insert_text(connection: Connection, fingerprint: bytes, text: PackedText) -> StoredText:
    newest = """coalesce((SELECT max(id) FROM bigram_rows), 0),
        coalesce((SELECT max(id) FROM trigram_rows), 0)"""
    [(bigram, trigram)] = await connection.fetch(f"SELECT {newest}")
    for table, rows in text.rows.items():
        await connection.run_each(_INSERT_ROWS.format(table), rows)
    [(text_id,)] = await connection.fetch(
        f"""INSERT INTO texts (id, fingerprint, digest, size, sentences,
            first_bigram, first_trigram, last_bigram, last_trigram)
        VALUES (abs(random() >> 16) + 1, ?, ?, ?, ?, ?, ?, {newest}) RETURNING id""",
        *(fingerprint, text.digest, len(text.body), text.index.sentences, bigram + 1, trigram + 1),
    )
    for sql, values in (
        ("INSERT INTO text_bodies VALUES (?, CAST(? AS TEXT))", [text.body]),
        ("INSERT INTO text_indexes VALUES (?, ?, ?, ?, ?, ?)", text.index[:-1]),
        ("INSERT INTO words SELECT ?, key, value FROM json_each(?)", [text.words]),
    ):
        await connection.fetch(sql, text_id, *values)
    tokens = len(text.index.tokens) // _INT32.itemsize
    return StoredText(text_id, text.digest, len(text.body), tokens, text.index.sentences)


async def drop_unused_texts(connection: Connection) -> None:
    """Safe at any time: a training that loses a text that it wrote ahead writes it again."""
    await connection.fetch(
        "DELETE FROM texts WHERE NOT EXISTS (SELECT 1 FROM sources WHERE text = texts.id)",
    )


async def read_indexes(connection: Connection, text_ids: list[int]) -> dict[int, PackedIndex]:
    rows = await connection.fetch(
        """SELECT id, words, spellings, votes, tokens, positions, sentences
        FROM texts JOIN text_indexes ON text = id WHERE id IN (SELECT value FROM json_each(?))""",
        _json(text_ids),
    )
    return {text_id: PackedIndex(*columns) for text_id, *columns in rows}


def _rows_by_count(index: Index, order: int) -> list[tuple[int, str]]:
    keys, counts, _ = index.runs(order)
    repeated = np.flatnonzero(counts > 1)  # few are, so only those are sorted
    repeated = repeated[np.argsort(counts[repeated])]
    distinct, starts = np.unique(counts[repeated], return_index=True)
    groups = [keys[counts == 1], *np.split(keys[repeated], starts[1:])]
    return list(zip([1, *distinct.tolist()], map(_json, groups), strict=False))


def _json(values: Numbers | list[int] | list[str]) -> str:
    return orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY).decode()
