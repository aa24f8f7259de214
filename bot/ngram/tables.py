"""A model's whole tables at once, for the questions that are about every row.

>>> from bot.ngram.counting import model_of
>>> tables = Tables(model_of("See Spot run. See Spot jump."))
>>> next(tables.rows(2, tables.without_start(2)))
(('.', 'see'), 1)
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import groupby, islice
from random import Random
from typing import Self

import numpy as np

from bot.errors import UserError
from bot.ngram.counting import count_ngrams
from bot.ngram.model import Model
from bot.ngram.row import Ngram
from bot.text import START, Kind, kind_of
from bot.text.sentences import Flags, Numbers

# Three word numbers share one 64-bit key, which sorts far faster than three columns.
BITS = 21
NOTHING = (1 << BITS) - 1  # stands for a word that the model does not know


@dataclass(frozen=True)
class Counts:
    """A table: its n-grams as sorted keys, their counts, and where each first occurs."""

    keys: Numbers
    counts: Numbers
    first_seen: Numbers

    @classmethod
    def of_runs(cls, keys: Numbers, counts: Numbers, positions: Numbers) -> Self:
        """Add up the neighbours that have the same key."""
        runs = np.flatnonzero(np.diff(keys, prepend=-1))
        return cls(keys[runs], np.add.reduceat(counts, runs), np.minimum.reduceat(positions, runs))


class Tables:
    """Words are numbered in the order of their text, so the order of training never shows."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.words, self.numbers, self.kinds = model.cached(Tables, lambda: _vocabulary(model))
        # Where each source begins, if they are read one after another.
        self.offsets = np.cumsum([0, *(len(source.stream.tokens) for source in model.sources)])
        self._tables: dict[int, Counts] = {}  # the model's cache may have no room for them

    def table(self, order: int) -> Counts:
        if order not in self._tables:
            self._tables[order] = self.model.cached((Counts, order), lambda: self._add_up(order))
        return self._tables[order]

    def columns(self, order: int) -> list[Numbers]:
        return unpack(self.table(order).keys, order)

    def without_start(self, order: int) -> Numbers:
        """The places of the rows that a table made on paper would have."""
        keys = self.table(order).keys
        return np.arange(np.searchsorted(keys, 1 << BITS * (order - 1)), len(keys))

    def within_sentence(self, order: int) -> Flags:
        """Which rows have no stop in their context, and so do not run into the next sentence."""
        within = np.ones(len(self.table(order).keys), bool)
        for column in self.columns(order)[:-1]:
            within &= self.kinds[column] != Kind.STOP
        return within

    def rows(self, order: int, places: Numbers | Flags) -> Iterator[tuple[Ngram, int]]:
        table = self.table(order)
        return zip(
            self.ngrams(table.keys[places], order), table.counts[places].tolist(), strict=True
        )

    def ngrams(self, keys: Numbers, order: int) -> Iterator[Ngram]:
        words = [map(self.words.__getitem__, column.tolist()) for column in unpack(keys, order)]
        return zip(*words, strict=True)

    def buckets(self, order: int) -> Counts:
        """The contexts of a table, without <s>. Each count is the number of choices it has."""
        table, places = self.table(order), self.without_start(order)
        ones = np.ones(len(places), np.int64)
        return Counts.of_runs(table.keys[places] >> BITS, ones, table.first_seen[places])

    def key_of(self, ngram: Ngram) -> Numbers:
        return pack([np.array([self.numbers.get(word, NOTHING)]) for word in ngram])

    def _add_up(self, order: int) -> Counts:
        parts = []
        for (_, stream, weight, _), offset in zip(self.model.sources, self.offsets, strict=False):
            renumber = np.fromiter((self.numbers[word] for word in stream.words), np.int64)
            columns, counts, first_seen = count_ngrams(stream, order)
            parts.append(
                (pack([renumber[c] for c in columns]), counts * weight, first_seen + offset)
            )
        keys, counts, first_seen = map(np.concatenate, zip(*parts, strict=True))
        # Each source's keys are sorted already, and a stable sort only has to merge them.
        ranking = np.argsort(keys, kind="stable")
        table = Counts.of_runs(keys[ranking], counts[ranking], first_seen[ranking])
        for ngram in {each.ngram for group in self.model.adjustments.values() for each in group}:
            if len(ngram) == order and (count := self.model.row(ngram[:-1]).count_of(ngram[-1])):
                table.counts[table.keys.searchsorted(self.key_of(ngram))] = count
        return table


def word_label(model: Model, order: int, dice: Random) -> Ngram:
    """The label of any bucket that has no punctuation in it, each equally likely."""
    tables = Tables(model)

    def labels() -> Numbers:
        keys = tables.buckets(order).keys
        are_words = [tables.kinds[column] == Kind.WORD for column in unpack(keys, order - 1)]
        return keys[np.all(are_words, axis=0)]

    if not len(keys := model.cached((word_label, order), labels)):
        return ()
    return next(tables.ngrams(keys[[int(dice.random() * len(keys))]], order - 1))


def _vocabulary(model: Model) -> tuple[list[str], dict[str, int], Numbers]:
    # Each source's words are in order already. Python's own loops let other threads run meanwhile.
    merged = merge(*(islice(source.stream.words, 1, None) for source in model.sources))
    words = [START, *(word for word, _ in groupby(merged))]
    if len(words) > NOTHING:
        raise UserError(f"This model has over {NOTHING:,} different words: too many to list.")
    kinds = np.fromiter(map(kind_of, words), np.int8)
    kinds[0] = Kind.SPACE  # <s> is neither a word nor punctuation
    return words, {word: number for number, word in enumerate(words)}, kinds


def unpack(keys: Numbers, order: int) -> list[Numbers]:
    """The columns of word numbers that are packed into these keys."""
    return [keys >> BITS * place & NOTHING for place in reversed(range(order))]


def pack(columns: list[Numbers]) -> Numbers:
    keys = columns[0].astype(np.int64)
    for column in columns[1:]:
        keys <<= BITS
        keys |= column
    return keys
