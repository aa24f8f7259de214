"""Which source a step was learnt from, and how much of a run is simply copied."""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import pairwise
from operator import and_

from msgspec import Struct

from bot.ngram.model import Model, Source
from bot.ngram.row import Ngram

SHORTEST_STRETCH = 4  # any three in a row of a trigram's are from a source


class Copied(Struct, frozen=True, gc=False):
    """The run's steps[start:stop] stand in this source, token for token."""

    title: str
    start: int
    stop: int
    source: int = 0
    text: str = ""  # as the source has it; looked up with the quotations

    @property
    def length(self) -> int:
        return self.stop - self.start


def witness(model: Model, ngram: Ngram) -> Source | None:
    """The longest source that has this n-gram.

    If a book and a student's sentence both have it, it is put down to the book. So removing that
    sentence takes nothing else with it.
    """
    sources = model.listed(model.may_hold(ngram)).values()
    return next((source for source in sources if source.stream.places(ngram)), None)


def witnesses(model: Model, ngrams: Iterable[Ngram]) -> set[int]:
    return {source.id for ngram in set(ngrams) if (source := witness(model, ngram))}


def longest_copy(model: Model, tokens: Ngram) -> Copied | None:
    """The longest stretch of three or more tokens, or of both if there are two, in one source.

    A window slides along the run. It grows whenever a source has it, and never needs to shrink.
    """
    if len(tokens) == 2:
        source = witness(model, tokens)
        return source and Copied(source.title, 0, 2, source.id)
    rows = map(model.row, pairwise(tokens))
    have_trigram = [
        row.holders[row.tokens.index(token)] if token in row.tokens else 0
        for row, token in zip(rows, tokens[2:], strict=False)
    ]
    numbers_in = cache(lambda stream: stream.numbers(tokens))
    best, start = None, 0
    for stop in range(3, len(tokens) + 1):
        for source in model.listed(reduce(and_, have_trigram[start : stop - 2])).values():
            stream, is_a_trigram = source.stream, stop - start == 3
            if is_a_trigram or stream.has(numbers_in(stream)[start:stop]):
                best = Copied(source.title, start, stop, source.id)
                break
        else:
            start += 1
    return best


def copied_stretches(model: Model, tokens: Ngram, offset: int = 0) -> list[Copied]:
    """The longest copy, and then in the same way those on each side of it."""
    found = longest_copy(model, tokens)
    if found is None or found.length < SHORTEST_STRETCH:
        return []
    return [
        *copied_stretches(model, tokens[: found.start], offset),
        Copied(found.title, offset + found.start, offset + found.stop, found.source),
        *copied_stretches(model, tokens[found.stop :], offset + found.stop),
    ]
