"""Where in the sources a step was learnt, and how much of a run is simply copied."""

from msgspec import Struct

from bot.ngram.index import Index, Ngram
from bot.ngram.model import Model, Source
from bot.ngram.tokens import START

_QUOTE_MARGIN = 18
# Only a text that repeats itself has more, and then the first ones stand for the rest.
_MOST_OCCURRENCES = 2_000


class Quote(Struct, frozen=True, gc=False):
    """A source's sentence, in which words[start:stop] are the step."""

    title: str
    words: list[str]
    start: int
    stop: int
    cut_before: bool
    cut_after: bool


class Copied(Struct, frozen=True, gc=False):
    """The run's steps[start:stop] stand in this source, token for token."""

    title: str
    start: int
    stop: int
    source: int = 0

    @property
    def length(self) -> int:
        return self.stop - self.start


def quote(model: Model, ngram: Ngram) -> Quote:
    source, span = next(
        (source, span) for source in model.holders(ngram) if (span := source.counted.span(ngram))
    )
    index = source.counted
    start: int = index.positions.item(span.start)
    stop = start + len(ngram)
    start += ngram[0] == START
    first, last = index.sentence_around(start).start, index.sentence_around(stop - 1).stop
    left, right = max(first, start - _QUOTE_MARGIN), min(last, stop + _QUOTE_MARGIN)
    words = index.spell(left, right)
    return Quote(source.title, words, start - left, stop - left, left > first, right < last)


def longest_copy(model: Model, tokens: list[str], counts: list[int]) -> Copied | None:
    """The longest stretch of three or more tokens that stands in one source.

    To beat the longest so far, a stretch must hold so many trigrams that it is enough to check one
    of each such number. counts[i] is about how common the trigram at i is, and the rarest is
    checked, since it stands in the fewest places.
    """
    if len(tokens) == 2:  # too short to hold a trigram, but "Hi." can still be a copy
        holders = (s for s in model.holders(tuple(tokens)) if s.counted.span(tuple(tokens)))
        return next((Copied(source.title, 0, 2, source.id) for source in holders), None)
    best, longest, left = None, 2, 0
    while len(tokens) - left > longest:
        anchor = min(reversed(range(left, left + longest - 1)), key=counts.__getitem__)
        for source, position in _occurrences(model, tuple(tokens[anchor : anchor + 3])):
            start, stop = _widen(source.counted, position - anchor, tokens, anchor)
            if stop - start > longest:
                best, longest = Copied(source.title, start, stop, source.id), stop - start
            if longest >= len(tokens) - left:
                break
        left = anchor + 1
    return best


def _occurrences(model: Model, trigram: Ngram) -> list[tuple[Source, int]]:
    return [
        (source, position)
        for source in model.holders(trigram)
        if (span := source.counted.span(trigram)[:_MOST_OCCURRENCES])
        for position in source.counted.positions.data[span.start : span.stop]
    ]


def _widen(index: Index, shift: int, tokens: list[str], anchor: int) -> tuple[int, int]:
    """Grow a matching trigram both ways. tokens[i] lies against the source's token i + shift."""
    words, stream = index.words, index.tokens.data
    left, right = max(0, -shift), min(len(tokens), len(stream) - shift)
    start, stop = anchor, anchor + 3
    while start > left and words[stream[start - 1 + shift]] == tokens[start - 1]:
        start -= 1
    while stop < right and words[stream[stop + shift]] == tokens[stop]:
        stop += 1
    return start, stop
