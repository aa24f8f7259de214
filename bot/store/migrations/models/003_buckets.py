"""Each text's rows are counted from its stored tokens, so they are just what they were."""

import json
import sqlite3
from collections import Counter, defaultdict

import numpy as np
from pydivsufsort import divsufsort

_TABLES = {1: "unigram_buckets", 2: "bigram_buckets", 3: "trigram_buckets"}


def upgrade(connection: sqlite3.Connection, models: sqlite3.Connection) -> None:
    texts = connection.execute(
        """SELECT id, sentences, words, spellings, votes, tokens, positions
        FROM texts JOIN text_indexes ON text = id"""
    )
    for text, sentences, word_lines, spelling_lines, votes, *blobs in texts:
        words = word_lines.split("\n")
        numbers, old_positions = (np.frombuffer(blob, "<i4") for blob in blobs)
        openings = old_positions[:sentences] + 1

        written = zip(words, spelling_lines.split("\n"), strict=True)
        spellings = {word: usual for word, usual in written if usual not in ("", word)}
        narrow = numbers.astype("<u2" if len(words) <= 2**16 else "<u4")
        positions = divsufsort(narrow).astype("<i4")
        arrays = (narrow, positions, positions[np.isin(positions, openings)])
        connection.execute(
            "INSERT INTO streams VALUES (?, ?, ?, ?, ?, ?, ?)",
            (text, word_lines, _as_json(spellings), votes, *(each.tobytes() for each in arrays)),
        )

        tokens = [words[number] for number in numbers.tolist()]
        for order, table in _TABLES.items():
            buckets = _buckets(tokens, openings.tolist(), order)
            rows = [(text, *context, _as_json(row)) for context, row in sorted(buckets.items())]
            connection.executemany(f"INSERT INTO {table} VALUES (?{', ?' * order})", rows)
    connection.execute("DROP TABLE text_indexes")


def _buckets(
    tokens: list[str], openings: list[int], order: int
) -> dict[tuple[str, ...], dict[str, int]]:
    counts = Counter(zip(*(tokens[start:] for start in range(order)), strict=False))
    if order > 1:
        opened = (("<s>", *tokens[at : at + order - 1]) for at in openings)
        counts.update(ngram for ngram in opened if len(ngram) == order)
    buckets = defaultdict[tuple[str, ...], dict[str, int]](dict)
    for ngram, count in counts.items():
        buckets[ngram[:-1]][ngram[-1]] = count
    return buckets


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
