"""A counted text as SQL statements. Their values are a few long strings, which pass cheaply from
a worker process, and which SQLite unfolds by itself while Python makes the next."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from bot.ngram import Stream
from bot.ngram.counting import count_ngrams, sort_stream
from bot.ngram.tables import pack
from bot.store.texts import Insert, PackedText
from bot.text.numbering import NumberedText
from bot.text.sentences import Numbers

_BLOCK = 20_000  # n-grams in one statement
_INSERT_BUCKETS = {
    3: """INSERT INTO trigram_buckets SELECT ?, first.key, second.key, second.value
        FROM json_each(?) first, json_each(first.value) second""",
    2: "INSERT INTO bigram_buckets SELECT ?, key, value FROM json_each(?)",
    1: "INSERT INTO unigram_buckets VALUES (?, ?)",
}


def pack_text(body: str, text: NumberedText, left_out: str) -> PackedText:
    digest = hashlib.sha256("\n".join(text.words).encode() + text.tokens.astype("<i4").tobytes())
    sizes = len(body.encode()), len(text.tokens), len(text.openings)
    return PackedText(body, digest.digest(), *sizes, left_out, inserts_for(sort_stream(text)))


def inserts_for(stream: Stream) -> Iterator[Insert]:
    arrays: list[Any] = [stream.votes, stream.tokens, stream.positions, stream.opening_positions]
    yield (
        "INSERT INTO streams VALUES (?, ?, ?, ?, ?, ?, ?)",
        ("\n".join(stream.words), orjson.dumps(stream.spellings).decode(), *map(bytes, arrays)),
    )
    quoted = [orjson.dumps(word).decode() for word in stream.words]
    keys = np.concatenate([np.array(quoted, object) + ending for ending in (":", ":{")])
    for order, sql in _INSERT_BUCKETS.items():
        columns, counts, _ = count_ngrams(stream, order)
        # <s> is no word, and so has no frequency.
        for block in (
            _blocks(columns[:-1], max(_BLOCK, len(keys))) if order > 1 else [slice(1, None)]
        ):
            yield sql, (_nested_json(keys, [c[block] for c in columns], counts[block]),)


def _blocks(context: list[Numbers], size: int) -> Iterator[slice]:
    """Cut only where a new context starts."""
    starts = np.flatnonzero(np.diff(pack(context), prepend=-1))
    cuts = starts[np.flatnonzero(np.diff(starts // size, prepend=-1))].tolist()
    return map(slice, cuts, [*cuts[1:], None])


def _nested_json(keys: NDArray[Any], columns: list[Numbers], counts: Numbers) -> str:
    """Sorted n-grams as {"see":{"spot":{"jump":1,"run":1}}}.

    Each n-gram opens the objects that are new with it, and closes those that end with it. Joining
    those pieces by their numbers is three times as fast as filling nested dictionaries.
    `keys` has each word as a key, and then again as a key that opens an object.
    """
    *context, last = columns
    is_new, closed, cells = np.zeros(len(last), bool), np.zeros(len(last), np.int64), []
    for column in context:
        is_new |= np.diff(column, prepend=-1) != 0
        closed += np.roll(is_new, -1)
        cells.append(np.where(is_new, column + len(keys) // 2, -1))
    endings = counts * len(columns) + closed
    is_used = np.bincount(endings) > 0
    used = np.flatnonzero(is_used).tolist()
    pieces = np.append(
        keys, np.array([f"{n // len(columns)}{'}' * (n % len(columns))}," for n in used], object)
    )
    numbers = np.column_stack([*cells, last, len(keys) - 1 + np.cumsum(is_used)[endings]]).ravel()
    return "{" + "".join(pieces[numbers[numbers >= 0]].tolist())[:-1] + "}"
