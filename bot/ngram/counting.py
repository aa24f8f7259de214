"""Counting every n-gram of a source at once, by sorting.

In a stream's sorted positions equal n-grams are neighbours, so a count is the length of a run.
One sort serves every order.

>>> stream = stream_of("See Spot run. See Spot jump.")
>>> columns, counts, _ = count_ngrams(stream, 2)
>>> [stream.words[column[0]] for column in columns], int(counts[0])
(['<s>', 'see'], 2)
"""

from array import array

import numpy as np
from pydivsufsort import divsufsort

from bot.errors import UserError
from bot.ngram.model import Model, Source
from bot.ngram.stream import Stream
from bot.text.numbering import NumberedText, number_tokens
from bot.text.sentences import Numbers

MOST_WORDS = 2**21 - 3  # so that three word numbers fit in one key (tables.py)


def sort_stream(text: NumberedText) -> Stream:
    if len(text.words) > MOST_WORDS + 1:
        raise UserError(f"That text has more than {MOST_WORDS:,} different words, the limit.")
    code = "H" if len(text.words) <= 2**16 else "I"
    tokens = text.tokens.astype(code)
    positions = divsufsort(tokens).astype("i")
    opens = np.zeros(len(tokens), bool)
    opens[text.openings] = True
    return Stream(
        words=text.words,
        spellings={
            w: usual for w, usual in zip(text.words, text.spellings, strict=True) if w != usual
        },
        votes=text.votes.astype(np.int32).data,
        tokens=array(code, tokens.tobytes()),
        positions=positions.data,
        opening_positions=positions[opens[positions]].data,
    )


def count_ngrams(stream: Stream, order: int) -> tuple[list[Numbers], Numbers, Numbers]:
    """The distinct n-grams in order, as columns of word numbers; their counts; and where each
    first stands. Those that open a sentence with <s> come first."""
    tokens, positions = np.asarray(stream.tokens), np.asarray(stream.positions)
    openings = np.asarray(stream.opening_positions) - 1
    starts = np.concatenate([openings, positions])
    starts = starts[starts + order <= len(tokens)]
    columns = [tokens[starts + place] for place in range(order)]
    columns[0][: np.count_nonzero(openings + order <= len(tokens))] = 0
    differs = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    runs = np.flatnonzero(np.concatenate([[True], differs]))
    counts = np.diff(runs, append=len(starts))
    return [c[runs].astype(np.int32) for c in columns], counts, np.minimum.reduceat(starts, runs)


def stream_of(text: str) -> Stream:
    return sort_stream(number_tokens(text))


def model_of(*texts: str) -> Model:
    """A scratch model, which is in no database."""
    return Model(Source(f"text {n}", stream_of(text), id=n) for n, text in enumerate(texts, 1))
