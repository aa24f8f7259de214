"""Hiding slurs and obscenities in what is shown. The counts themselves are never changed."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

import msgspec

from bot.safety.lexicon import Lexicon, Span, WaryLexicon
from bot.safety.pieces import Piece, pieces_of
from bot.safety.wordlists import default_entries, own_list

BLOCK = "▒"


@dataclass(frozen=True)
class Filter:
    """What a teacher has changed about the default."""

    on: bool = True
    added: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()

    def changed(self, adding: set[str], allowing: set[str], on: bool | None) -> "Filter":
        return Filter(
            on=self.on if on is None else on,
            added=tuple(sorted(set(self.added) - allowing | adding)),
            allowed=tuple(sorted((set(self.allowed) | allowing) - adding)),
        )

    def as_stored(self) -> str:
        return msgspec.json.encode(self).decode()


class Mask:
    def __init__(self, word_filter: Filter) -> None:
        self._lexicons = [_default_lexicon()] if word_filter.on else []
        if word_filter.on and word_filter.added:
            self._lexicons.append(WaryLexicon(word_filter.added))
        self._allowed = Lexicon(word_filter.allowed)
        # No match lies further than this many tokens from a suspect one.
        self.reach = max((lexicon.longest_phrase for lexicon in self._lexicons), default=0)

    def text(self, text: str) -> str:
        """The text keeps its length."""
        if not self.is_suspect(text):
            return text
        letters = list(text)
        for match in self._matches(text):
            for piece in match:
                letters[piece.start : piece.stop] = BLOCK * (piece.stop - piece.start)
        return "".join(letters)

    def words(self, words: Sequence[str]) -> list[str]:
        """Tokens that follow one another, and so may form a phrase."""
        return self.text("\n".join(words)).split("\n") if words else []

    def matches(self, words: Sequence[str]) -> Iterator[set[str]]:
        """For each word or phrase that `words` would mask, the tokens that make it up."""
        ends = list(accumulate(len(word) + 1 for word in words))
        for match in self._matches("\n".join(words)):
            yield {words[bisect_right(ends, piece.start)] for piece in match}

    def is_suspect(self, text: str) -> bool:
        """A quick first look, which most sentences pass."""
        chunks = text.split()
        return any(any(map(each.suspects.__getitem__, chunks)) for each in self._lexicons)

    def _matches(self, text: str) -> Iterator[list[Piece]]:
        pieces = pieces_of(text)
        for lexicon in self._lexicons:
            if not (spans := set(lexicon.spans(pieces))):
                continue
            excused = _within(self._allowed.spans(pieces))
            if lexicon is _default_lexicon():  # what a teacher adds is never taken as harmless
                excused |= _within(_harmless_lexicon().spans(pieces))
            yield from (pieces[first:stop] for first, stop in spans - excused)


@lru_cache(64)
def mask_for(stored_filter: str | None) -> Mask:
    return Mask(read_filter(stored_filter))


def read_filter(stored: str | None) -> Filter:
    return msgspec.json.decode(stored, type=Filter) if stored else Filter()


def entry_of(typed: str) -> str:
    """A teacher's word or phrase as it is stored and listed. Empty if it has no word in it."""
    entry = ""
    for piece in pieces_of(typed):
        is_spelling = piece.gap and not piece.gap.strip("*!#%+'")
        entry += (piece.gap if entry and is_spelling else " ") + piece.word
    return entry.strip()


def _within(spans: Iterator[Span]) -> set[Span]:
    """Every span that lies inside one of these."""
    return {
        (first, stop)
        for start, end in spans
        for first in range(start, end)
        for stop in range(first + 1, end + 1)
    }


@cache
def _default_lexicon() -> WaryLexicon:
    return WaryLexicon(default_entries(), own_list("roots"))


@cache
def _harmless_lexicon() -> Lexicon:
    return Lexicon(own_list("harmless"))
