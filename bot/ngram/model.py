"""A channel's model is the sum of its sources.

>>> from bot.ngram.counting import model_of
>>> row = model_of("See Spot run. See Spot jump.", "See Spot run.").row(("see", "spot"))
>>> row.tokens, row.counts, row.total
(('run', 'jump'), (2, 1), 3)
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from sys import getsizeof
from typing import NamedTuple, TypeVar

from msgspec import Struct

from bot.ngram.row import Ngram, Row
from bot.ngram.stream import Stream
from bot.runtime.cache import sized_cache
from bot.text import START

T = TypeVar("T")

PAPER_TOKENS = 400  # a class could count this many by hand


class Source(NamedTuple):
    title: str
    stream: Stream
    weight: int = 1
    id: int = 0

    def once(self) -> "Source":
        return self._replace(weight=1)


class Adjustment(NamedTuple):
    """A reward or a penalty on one count. It never makes a count, nor takes one below 1."""

    title: str
    ngram: Ngram
    change: int


class SummedRow(Row, frozen=True, gc=False):
    holders: tuple[int, ...] = ()  # for each token, the sources in which it follows

    @property
    def nbytes(self) -> int:
        return 250 + 100 * len(self.tokens) + getsizeof("".join(self.tokens))


class Entry(Struct, frozen=True, gc=False):
    """What the model's dictionary says of one token."""

    spelling: str  # "elizabeth" is usually written "Elizabeth"
    votes: int
    holders: int

    @property
    def nbytes(self) -> int:
        return 100 + 2 * getsizeof(self.spelling)


class Model:
    """It never changes once made.

    A channel may have hundreds of sources. To find quickly which of them hold a word, a set of
    sources is kept as a number, with one bit for each. The longest source has the lowest bit.
    """

    def __init__(
        self, sources: Iterable[Source], adjustments: Iterable[Adjustment] = (), room: float = 1e8
    ) -> None:
        self.sources = [source for source in sources if source.weight]
        longest_first = sorted(self.sources, key=lambda source: -len(source.stream.tokens))
        self._by_bit = {1 << place: source for place, source in enumerate(longest_first)}
        self.adjustments: dict[Ngram, list[Adjustment]] = {}
        for adjustment in adjustments:
            self.adjustments.setdefault(adjustment.ngram[:-1], []).append(adjustment)
        self.cache = sized_cache(room)

    def row(self, context: Ngram) -> SummedRow:
        return self.cache.get(context) or self._keep(context, self._summed_row(context))

    def _summed_row(self, context: Ngram) -> SummedRow:
        return self.add_up(self.followers(context), self.adjustments.get(context, ()))

    def followers(self, context: Ngram) -> list[tuple[int, dict[str, int]]]:
        """Each source's bit and its own counts. A channel's model reads them from SQLite."""
        sources = self.listed(self.may_hold(context))
        return [(bit, source.stream.followers(context)) for bit, source in sources.items()]

    def body(self, source: int) -> str:
        """A source's text as it was written. Only a channel's model has that."""
        return ""

    def add_up(
        self, parts: Sequence[tuple[int, Mapping[str, int]]], adjustments: Sequence[Adjustment] = ()
    ) -> SummedRow:
        if len(parts) == 1 and not adjustments:  # most rows have nothing to add up
            [(bit, followers)] = parts
            if self._by_bit[bit].weight == 1:
                row = Row.of(followers)
                return SummedRow(
                    row.tokens, row.counts, row.total, row.edges, (bit,) * len(row.tokens)
                )
        counts: dict[str, int] = {}
        holders: dict[str, int] = {}
        for bit, followers in parts:
            weight = self._by_bit[bit].weight
            for token, count in followers.items():
                if token in counts:
                    counts[token] += count * weight
                    holders[token] |= bit
                else:
                    counts[token], holders[token] = count * weight, bit
        changes: dict[str, int] = {}
        for each in adjustments:
            changes[each.ngram[-1]] = changes.get(each.ngram[-1], 0) + each.change
        for token in changes.keys() & counts.keys():
            counts[token] = max(1, counts[token] + changes[token])
        row = Row.of(counts)
        return SummedRow(
            row.tokens,
            row.counts,
            row.total,
            row.edges,
            tuple(map(holders.__getitem__, row.tokens)),
        )

    def entry(self, token: str) -> Entry:
        return self.cache.get(token) or self._keep(token, self._look_up(token))

    def _look_up(self, token: str) -> Entry:
        votes: dict[str, int] = {}
        holders = 0
        for bit, (_, stream, _, _) in self._by_bit.items():
            if number := stream.number(token):
                form = stream.spellings.get(token, token)
                votes[form] = votes.get(form, 0) + stream.votes[number]
                holders |= bit
        # Of equals the last in order wins, which is the one in lower case.
        spelling = max(votes, key=lambda form: (votes[form], form), default=token)
        return Entry(spelling, votes.get(spelling, 0), holders)

    def knows(self, token: str) -> bool:
        return bool(self.entry(token).holders)

    def spell(self, token: str) -> str:
        return self.entry(token).spelling

    def frequency(self, token: str) -> int:
        holders = self.listed(self.entry(token).holders).values()
        return sum(len(source.stream.places((token,))) * source.weight for source in holders)

    def may_hold(self, ngram: Ngram) -> int:
        """The sources that know every word of it. No other is worth asking."""
        holders = (1 << len(self.sources)) - 1
        for token in ngram:
            if token != START:
                holders &= self.entry(token).holders
        return holders

    def listed(self, holders: int) -> dict[int, Source]:
        """A set of sources by their bits, the longest first."""
        sources = {}
        while lowest := holders & -holders:
            sources[lowest] = self._by_bit[lowest]
            holders -= lowest
        return sources

    def longest(self, holders: int) -> Source:
        return self._by_bit[holders & -holders]

    @property
    def fits_on_paper(self) -> bool:
        return sum(len(source.stream.tokens) for source in self.sources) <= PAPER_TOKENS

    def without_weights(self) -> "Model":
        """The texts' own counts, with no weight or reward."""
        if self.adjustments or any(source.weight != 1 for source in self.sources):
            return Model(source.once() for source in self.sources)
        return self

    @property
    def nbytes(self) -> int:
        """The most that it can come to hold, apart from the streams."""
        return 200 * len(self.sources) + self.cache.maxsize

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Keep something that was worked out from this model, while there is room."""
        found: T | None = self.cache.get(key)
        return self._keep(key, make()) if found is None else found

    def _keep(self, key: Hashable, value: T) -> T:
        try:  # noqa: SIM105 (`suppress` takes longer than reading a row)
            self.cache[key] = value
        except OverflowError:
            pass
        return value
