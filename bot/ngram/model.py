"""A channel's model is the sum of its sources.

>>> model = Model.from_texts("See Spot run. See Spot jump.", "See Spot run.")
>>> model.row(("see", "spot"))
Row(tokens=('run', 'jump'), counts=(2, 1), total=3)
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Self, TypeVar, cast

from bot.ngram.index import Index, Ngram
from bot.ngram.stream import read_stream
from bot.ngram.tokens import START

T = TypeVar("T")

# Up to this many changed tokens, mending the rows already summed beats summing them again.
_SMALL_CHANGE = 300
_LONG_ROW = 100
_BYTES_A_ROW, _BYTES_A_CANDIDATE = 300, 20


class Row(NamedTuple):
    """What follows one context: the commonest first, and equals in the order of their text."""

    tokens: tuple[str, ...]
    counts: tuple[int, ...]
    total: int

    @classmethod
    def of(cls, counts: Mapping[str, int]) -> Self:
        tokens = sorted(filter(counts.__getitem__, counts))
        tokens.sort(key=counts.__getitem__, reverse=True)
        ordered = tuple(map(counts.__getitem__, tokens))
        return cls(tuple(tokens), ordered, sum(ordered))

    def only(self, allowed: Callable[[str], bool]) -> list[int]:
        """The counts, with 0 for each token that is not allowed."""
        return [
            n if allowed(token) else 0 for token, n in zip(self.tokens, self.counts, strict=True)
        ]

    def count_of(self, token: str) -> int:
        return self.counts[self.tokens.index(token)] if token in self.tokens else 0


class Source(NamedTuple):
    title: str
    counted: Index
    weight: int = 1
    id: int = 0


@dataclass(frozen=True)
class Adjustment:
    """A reward or a penalty on one row. It never makes a row, and never takes one below 1."""

    title: str
    ngram: Ngram
    change: int


class Model:
    """Never changes once made: a run that began on it ends on it, whoever trains meanwhile.

    Rows are summed when first asked for. Threads may share a model, since the worst that two
    can do is to work out the same row twice.
    """

    def __init__(self, sources: Iterable[Source], adjustments: Iterable[Adjustment] = ()) -> None:
        self.sources = [source for source in sources if source.weight]
        self._longest_first = sorted(self.sources, key=lambda source: -len(source.counted.tokens))
        self.adjustments: dict[Ngram, list[Adjustment]] = {}
        for adjustment in adjustments:
            self.adjustments.setdefault(adjustment.ngram[:-1], []).append(adjustment)
        self.drop_caches()

    @classmethod
    def from_texts(cls, *texts: str) -> Self:
        return cls(
            Source(f"text {number}", Index.build(read_stream(text)))
            for number, text in enumerate(texts, 1)
        )

    def drop_caches(self) -> None:
        self._rows: dict[Ngram, Row] = {}
        self._holders: dict[str, list[Source]] = {}
        self._spellings: dict[str, str] = {}
        self._derived: dict[Hashable, Any] = {}
        self.forks: dict[Hashable, dict[Ngram, Any]] = {}  # by a walk's settings, then by history
        self._long_rows = 0
        self.cached_bytes = 0  # of what `drop_small_things` keeps

    @property
    def small_things(self) -> int:
        return len(self._rows) - self._long_rows + sum(map(len, list(self.forks.values())))

    def drop_small_things(self) -> None:
        """They are quick to make again. Long rows and whole tables are not, and are few."""
        rows = self._rows.copy()
        self._rows = {context: row for context, row in rows.items() if len(row.tokens) >= _LONG_ROW}
        self._holders, self._spellings, self.forks = {}, {}, {}

    def row(self, context: Ngram) -> Row:
        row = self._rows.get(context)
        if row is None:
            counts: dict[str, int] = {}
            for source in self.holders(context):
                _add(counts, source.counted.followers(context), source.weight)
            changes: Counter[str] = Counter()
            for adjustment in self.adjustments.get(context, ()):
                changes[adjustment.ngram[-1]] += adjustment.change
            for token in changes.keys() & counts.keys():
                counts[token] = max(1, counts[token] + changes[token])
            row = self._rows[context] = Row.of(counts)
            if len(row.tokens) >= _LONG_ROW:
                self._long_rows += 1
                self.cached_bytes += _BYTES_A_ROW + _BYTES_A_CANDIDATE * len(row.tokens)
        return row

    def holders(self, ngram: Ngram) -> list[Source]:
        """The sources worth asking about an n-gram: those that know its rarest word."""
        fewest = self._longest_first
        for token in ngram:
            holders = self._holders.get(token)
            if holders is None:
                holders = [each for each in self._longest_first if token in each.counted.numbers]
                self._holders[token] = holders
            if len(holders) < len(fewest):
                fewest = holders
        return fewest

    def witness(self, ngram: Ngram) -> Source | None:
        """The longest source that has it. A student's line stands only for what no book has."""
        return next((each for each in self.holders(ngram) if each.counted.span(ngram)), None)

    def witnesses(self, ngrams: Iterable[Ngram]) -> set[int]:
        return {source.id for source in map(self.witness, set(ngrams)) if source}

    def knows(self, token: str) -> bool:
        return bool(self.holders((token,)))

    def frequency(self, token: str) -> int:
        return sum(len(s.counted.span((token,))) * s.weight for s in self.holders((token,)))

    def spell(self, token: str) -> str:
        """The token as it is usually written: "elizabeth" is "Elizabeth"."""
        spelling = self._spellings.get(token)
        if spelling is None:
            votes = self.spelling_votes(token)
            # Of equals the last in order wins, which is the one in lower case.
            spelling = max(votes, key=lambda form: (votes[form], form), default=token)
            self._spellings[token] = spelling
        return spelling

    def spelling_votes(self, token: str) -> dict[str, int]:
        votes: dict[str, int] = {}
        for _, index, *_ in self.holders((token,)):
            number = index.numbers[token]
            form = index.spellings[number]
            votes[form] = votes.get(form, 0) + index.votes.item(number)
        return votes

    def derived(self, key: Hashable, make: Callable[[], T]) -> T:
        """Keep something worked out from this model for as long as the model's own rows."""
        derived = self._derived
        if key not in derived:
            derived[key] = make()
        return cast(T, derived[key])

    def inherit(self, earlier: "Model") -> None:
        """Start from what the channel's last model had summed, if little has changed since.

        In class, somebody adds a sentence every few seconds. Without this, each would make the
        next reply add up the rows of every novel again.
        """
        changed = Counter(self.sources)
        changed.subtract(earlier.sources)
        changes = [(source, times) for source, times in changed.items() if times]
        size = sum(len(source.counted.tokens) for source, _ in changes)
        if size > _SMALL_CHANGE or self.adjustments or earlier.adjustments:
            return
        self._rows, self._holders = earlier._rows.copy(), earlier._holders.copy()
        self._spellings = earlier._spellings.copy()
        self.cached_bytes, self._long_rows = earlier.cached_bytes, earlier._long_rows
        for source, times in changes:
            for word in source.counted.words:
                self._holders.pop(word, None)
                self._spellings.pop(word, None)
            for context in _contexts(source.counted) & self._rows.keys():
                row = self._rows[context]
                counts = dict(zip(row.tokens, row.counts, strict=True))
                _add(counts, source.counted.followers(context), source.weight * times)
                self._rows[context] = Row.of(counts)


def _add(counts: dict[str, int], more: dict[str, int], weight: int) -> None:
    if weight != 1:
        more = {token: count * weight for token, count in more.items()}
    counts.update(
        more | {token: counts[token] + more[token] for token in more.keys() & counts.keys()}
    )


def _contexts(index: Index) -> set[Ngram]:
    tokens = [index.words[number] for number in index.tokens.tolist()]
    openings = [(START, tokens[position]) for position in index.openings]
    return {(), *zip(index.words), *pairwise(tokens), *openings}
