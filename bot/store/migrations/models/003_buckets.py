"""Each text's rows are counted from its stored tokens, so they are just what they were."""

import sqlite3
from pathlib import Path

import numpy as np

from bot.ngram.counting import sort_stream
from bot.store.packing import inserts_for
from bot.text.numbering import NumberedText


def upgrade(connection: sqlite3.Connection, models: Path) -> None:
    texts = connection.execute(
        """SELECT id, sentences, words, spellings, votes, tokens, positions
        FROM texts JOIN text_indexes ON text = id"""
    )
    for text, sentences, word_lines, spelling_lines, *blobs in texts:
        words = word_lines.split("\n")
        spellings = [s or word for s, word in zip(spelling_lines.split("\n"), words, strict=True)]
        votes, tokens, positions = (np.frombuffer(blob, "<i4") for blob in blobs)
        numbered = NumberedText(words, spellings, votes, tokens, positions[:sentences] + 1)
        for sql, values in inserts_for(sort_stream(numbered)):
            connection.execute(sql, (text, *values))
    connection.execute("DROP TABLE text_indexes")
