"""A counted text as SQL statements. Their values are a few long strings, which pass cheaply from
a worker process, and which SQLite unfolds by itself while Python makes the next."""

import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from bot.ngram import Stream
from bot.ngram.counting import count_ngrams, sort_stream
from bot.ngram.tables import pack
from bot.store.texts import Insert, PackedText
from bot.text.numbering import NumberedText
from bot.text.sentences import Flags, Numbers

_BLOCK = 20_000  # n-grams in one statement
_NO_PIECE = -1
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
        (
            "\n".join(stream.words),
            msgspec.json.encode(stream.spellings).decode(),
            *map(bytes, arrays),
        ),
    )
    quoted = [msgspec.json.encode(word).decode() for word in stream.words]
    keys = np.concatenate([np.array(quoted, object) + ending for ending in (":", ":{")])
    for order, sql in _INSERT_BUCKETS.items():
        columns, counts, _ = count_ngrams(stream, order)
        if order > 1:
            blocks = _blocks(columns[:-1], max(_BLOCK, len(keys)))
        else:
            blocks = [slice(1, None)]  # the first is <s>, which is no word and has no frequency
        for block in blocks:
            yield sql, (_nested_json(keys, [each[block] for each in columns], counts[block]),)


def _blocks(context: list[Numbers], size: int) -> list[slice]:
    """Cut only where a new context starts."""
    starts = np.flatnonzero(_differs_from_the_last(pack(context)))
    cuts = starts[_differs_from_the_last(starts // size)].tolist()
    return list(map(slice, cuts, [*cuts[1:], None]))


def _differs_from_the_last(numbers: Numbers) -> Flags:
    differs: Flags = np.diff(numbers, prepend=-1) != 0
    return differs


def _nested_json(keys: NDArray[Any], columns: list[Numbers], counts: Numbers) -> str:
    """Sorted n-grams as {"see":{"spot":{"jump":1,"run":1}}}.

    Each n-gram is written as a few ready-made pieces: the objects that open with it, its last
    word, and its count with the braces that close after it. Joining those by their numbers is
    three times as fast as filling nested dictionaries.
    `keys` has each word as a key, and then again as a key that opens an object.
    """
    *context, last_words = columns
    openings, braces = _openings_and_braces(context, len(counts), first_opener=len(keys) // 2)
    endings, ending_numbers = _endings(counts, braces, most_braces=len(context))
    pieces = np.append(keys, endings)
    numbers = np.column_stack([*openings, last_words, len(keys) + ending_numbers]).ravel()
    text = "".join(pieces[numbers[numbers != _NO_PIECE]].tolist())
    return "{" + text.removesuffix(",") + "}"


def _openings_and_braces(
    context: list[Numbers], ngrams: int, first_opener: int
) -> tuple[list[Numbers], Numbers]:
    """For each n-gram: the piece that opens each word of its context, and how many close."""
    opens, braces, openings = np.zeros(ngrams, bool), np.zeros(ngrams, np.int64), []
    for words in context:
        opens |= _differs_from_the_last(words)
        braces += np.roll(opens, -1)  # an object closes just before the next one opens
        openings.append(np.where(opens, first_opener + words, _NO_PIECE))
    return openings, braces


def _endings(counts: Numbers, braces: Numbers, most_braces: int) -> tuple[NDArray[Any], Numbers]:
    """The different endings, such as "2}}," and which of them each n-gram has."""
    codes = counts * (most_braces + 1) + braces
    is_used = np.bincount(codes) > 0
    used = (divmod(code, most_braces + 1) for code in np.flatnonzero(is_used).tolist())
    endings = np.array([f"{count}{'}' * closing}," for count, closing in used], object)
    place_among_used = np.cumsum(is_used) - 1
    return endings, place_among_used[codes]
