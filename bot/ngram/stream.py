"""One source as a stream of tokens. To count, find each place where the context stands, and
tally the tokens that come next.

>>> from bot.ngram.counting import stream_of
>>> stream_of("See Spot run. See Spot jump.").followers(("see", "spot"))
{'jump': 1, 'run': 1}
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.ngram.row import Ngram
from bot.runtime.cache import size_of
from bot.text import START


@dataclass(frozen=True, eq=False)
class Stream:
    """It never changes, so every channel with this source can share it."""

    words: list[str]  # a token's number is its place here: <s>, and then in alphabetical order
    spellings: dict[str, str]  # how a word is usually written, if not in lower case
    votes: Sequence[int]  # how much evidence there is for each word's spelling
    tokens: "array[int]"
    # A suffix array: every position, sorted by the text that starts there. So the places where
    # an n-gram stands are neighbours, and are found as a word is found in a dictionary.
    positions: Sequence[int]
    opening_positions: Sequence[int]  # the same, for the positions where a sentence opens

    def number(self, token: str) -> int | None:
        at = bisect_left(self.words, token, 1)
        return at if at < len(self.words) and self.words[at] == token else None

    def places(self, ngram: Ngram) -> Sequence[int]:
        """Where the n-gram stands. <s> takes up no position."""
        positions = self.positions
        if ngram[:1] == (START,):
            positions, ngram = self.opening_positions, ngram[1:]
        wanted = self.numbers(ngram)
        text_at = self._reader(wanted)
        first = bisect_left(positions, wanted, key=text_at)
        if first == len(positions) or text_at(positions[first]) != wanted:
            return ()
        return positions[first : bisect_right(positions, wanted, first, key=text_at)]

    def has(self, wanted: "array[int]") -> bool:
        """This takes half as long as finding every place."""
        text_at = self._reader(wanted)
        first = bisect_left(self.positions, wanted, key=text_at)
        return first < len(self.positions) and text_at(self.positions[first]) == wanted

    def numbers(self, tokens: Ngram) -> "array[int]":
        return array(self.tokens.typecode, [self.number(token) or 0 for token in tokens])

    def _reader(self, wanted: "array[int]") -> Callable[[int], "array[int]"]:
        tokens, size = self.tokens, len(wanted)
        return lambda position: tokens[position : position + size]

    def followers(self, context: Ngram) -> dict[str, int]:
        size = len(context) - context.count(START)
        tally: dict[str, int] = {}
        for place in self.places(context):
            if place + size < len(self.tokens):
                follower = self.words[self.tokens[place + size]]
                tally[follower] = tally.get(follower, 0) + 1
        return tally

    def read(self, start: int = 0, stop: int | None = None) -> list[str]:
        return [self.words[number] for number in self.tokens[start:stop]]

    @cached_property
    def openings(self) -> Sequence[int]:
        return array("i", sorted(self.opening_positions))

    def sentence_around(self, position: int) -> range:
        """From the opening at or before this position up to the next one."""
        following = bisect_right(self.openings, position)
        start = self.openings[following - 1] if following else 0
        stop = self.openings[following] if following < len(self.openings) else len(self.tokens)
        return range(start, stop)

    @cached_property
    def nbytes(self) -> int:
        return size_of([*vars(self).values()])
