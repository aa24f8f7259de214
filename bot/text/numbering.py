"""A source as one stream of numbered tokens, with the places where sentences open.

>>> stream = number_tokens("See Spot run. See Spot jump")
>>> [stream.words[number] for number in stream.tokens]
['see', 'spot', 'run', '.', 'see', 'spot', 'jump', '</s>']
>>> stream.openings.tolist()
[0, 4]
"""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from bot.errors import UserError
from bot.text.dots import TITLES
from bot.text.kinds import END, START, kind_of
from bot.text.sentences import Numbers, find_sentences
from bot.text.tokens import mark_up, split_pieces, tidy_piece

_BLOCK = 1 << 15
_SPACE = re.compile(r"\s|$")


@dataclass(frozen=True)
class NumberedText:
    words: list[str]  # a token's number is its place here; 0 is <s>
    spellings: list[str]  # how each word is usually written
    votes: Numbers  # how much evidence there is for that spelling
    tokens: Numbers
    openings: Numbers


def number_tokens(text: str) -> NumberedText:
    pieces, numbers = _number_pieces(text)
    kinds = np.fromiter(map(kind_of, pieces), np.int8)
    sentences = find_sentences(pieces, kinds, numbers)
    if not len(sentences.pieces):
        raise UserError("There are no words in that text, so there is nothing to count.")

    # A capital says little about a word's spelling at a sentence's start or after a quote mark.
    evidence = np.where(sentences.after_quote, 1, 4)
    evidence[sentences.first_words] = 0
    votes = np.bincount(sentences.pieces, evidence, len(pieces)).astype(np.int32)
    used = np.flatnonzero(np.bincount(sentences.pieces))
    ranked = used[np.argsort(votes[used], kind="stable")].tolist()
    lowered = [pieces[piece].lower() for piece in ranked]
    best = dict(zip(lowered, ranked, strict=True))  # the last one, with most votes, stays

    words = [START, *sorted(best)]
    number_of = dict(zip(words, count()))
    renumber = np.zeros(len(pieces), np.int32)
    renumber[ranked] = list(map(number_of.__getitem__, lowered))
    winners = list(map(best.__getitem__, words[1:]))
    spellings = [START, *map(pieces.__getitem__, winners)]
    word_votes = np.insert(votes[winners], 0, 0)
    for number in np.flatnonzero(word_votes == 0).tolist():
        spellings[number] = _without_opening_capital(spellings[number])
    return NumberedText(
        words, spellings, word_votes, renumber[sentences.pieces], sentences.openings
    )


def number_sentences(sentences: list[list[str]]) -> NumberedText:
    """For text that is in tokens already."""
    words = [START, *sorted({token for sentence in sentences for token in sentence})]
    number_of = dict(zip(words, count()))
    tokens = _number([token for sentence in sentences for token in sentence], number_of)
    openings = np.cumsum([0, *map(len, sentences[:-1])])
    return NumberedText(words, words, np.zeros(len(words), np.int32), tokens, openings)


def _without_opening_capital(word: str) -> str:
    """Guess how a word seen only at a sentence's start is written elsewhere."""
    always_capital = word == "I" or word.startswith("I'") or word.lower() in TITLES
    return word.lower() if word[1:] == word[1:].lower() and not always_capital else word


def _number_pieces(text: str) -> tuple[list[str], Numbers]:
    """The distinct pieces of a text, and the text as a stream of their numbers.

    A novel has ten times more chunks (runs between spaces) than distinct ones. The careful
    tokeniser sees each distinct chunk once, and NumPy repeats its answers.
    """
    chunk_numbers: dict[str, int] = defaultdict(count().__next__)
    chunks = np.concatenate(
        [_number(block.split(), chunk_numbers) for block in _blocks(mark_up(text))]
    )
    piece_numbers: dict[str, int] = defaultdict(count(2).__next__, {" ": 0, END: 1})
    answers = _number(split_pieces(list(chunk_numbers)), piece_numbers)

    ends = np.flatnonzero(answers == 0)
    lengths = np.diff(ends, prepend=-1) - 1
    repeats = lengths[chunks]
    shift = np.repeat(ends[chunks] - np.cumsum(repeats), repeats)
    return list(map(tidy_piece, piece_numbers)), answers[shift + np.arange(len(shift))]


def _number(items: list[str], numbers: dict[str, int]) -> NDArray[np.int32]:
    # struct takes Python's numbers faster than np.fromiter does.
    return np.frombuffer(struct.pack(f"{len(items)}i", *map(numbers.__getitem__, items)), np.int32)


def _blocks(text: str) -> Iterator[str]:
    """Cut at spaces, so that a long text is never held as millions of strings at once."""
    start = 0
    while space := _SPACE.search(text, start + _BLOCK):
        yield text[start : space.start()]
        start = space.start()
        if start == len(text):
            return
