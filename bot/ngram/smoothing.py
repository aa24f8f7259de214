"""Interpolated modified Kneser-Ney: a chance for everything, even what was never seen.

Each seen n-gram gives up a little of its count (the discount). A context shares what it saves
among all words, as the next shorter context would. Those shorter tables count how many different
words an n-gram follows, not how often it occurs: "Francisco" is common, but only after "San".

Sentences are taken alone: no n-gram runs past a stop, and </s> is certain after one.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.ngram.model import Model
from bot.ngram.tables import BITS, NOTHING, Tables, pack
from bot.text import END
from bot.text.sentences import Numbers

Chances = NDArray[np.float64]

# For a count of 1, of 2, and of 3 or more, where a text is too small to estimate them.
_PLAIN_DISCOUNTS = (0.5, 1.0, 1.5)


@dataclass(frozen=True)
class Level:
    """The smoothed table of one order."""

    keys: Numbers
    chances: Chances
    contexts: Numbers
    saved: Chances  # the share that each context passes to the level below


class KneserNey:
    def __init__(self, tables: Tables, order: int) -> None:
        self.order = order
        adjusted = _adjusted_counts(tables, order)
        # Room is kept for a word never seen, and for </s>, which every ARPA file must list.
        vocabulary = len(adjusted[0][0]) + 1 + (END not in tables.numbers)
        self.levels: list[Level] = []
        self.uniform = 1 / vocabulary
        for keys, counts in adjusted:
            self.levels.append(self._smooth(keys, counts))

    def chances(self, columns: list[Numbers]) -> Chances:
        """P(last column | the columns before it), for many n-grams at once."""
        chances = np.full(len(columns[-1]), self.uniform)
        for size, level in enumerate(self.levels[: len(columns)], 1):
            keys = pack(columns[-size:])
            backed_off = chances * look_up(level.contexts, level.saved, keys >> BITS, 1.0)
            chances = look_up(level.keys, level.chances, keys, backed_off)
        return chances

    def _smooth(self, keys: Numbers, counts: Numbers) -> Level:
        given_up = np.array([0, *discounts(counts)])[np.minimum(counts, 3)]
        is_first = np.diff(keys >> BITS, prepend=-1) != 0
        context = np.cumsum(is_first) - 1
        totals = np.bincount(context, counts)
        saved = np.bincount(context, given_up) / totals
        lower: Chances | float = self.uniform
        if self.levels:  # the same n-gram without its first word is always in the level below
            below, suffixes = self.levels[-1], keys & (1 << BITS * len(self.levels)) - 1
            lower = below.chances[np.searchsorted(below.keys, suffixes)]
        chances = (counts - given_up) / totals[context] + saved[context] * lower
        return Level(keys, chances, keys[is_first] >> BITS, saved)


def kneser_ney(model: Model, order: int) -> KneserNey:
    return model.cached((KneserNey, order), lambda: KneserNey(Tables(model), order))


def discounts(counts: Numbers) -> tuple[float, ...]:
    """Chen and Goodman's estimate, from how many n-grams occur once, twice, and so on.

    >>> discounts(np.array([1, 1, 2]))
    (0.5, 1.0, 1.5)
    """
    n = np.bincount(np.minimum(counts, 5), minlength=6).tolist()
    if not all(n[1:5]):
        return _PLAIN_DISCOUNTS
    y = n[1] / (n[1] + 2 * n[2])
    estimates = tuple(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))
    return estimates if all(estimate > 0 for estimate in estimates) else _PLAIN_DISCOUNTS


def look_up(
    keys: Numbers, values: Chances | Numbers, wanted: Numbers, otherwise: Chances | float
) -> Chances:
    if not len(keys):
        return np.zeros(len(wanted)) + otherwise
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], otherwise).astype(np.float64)


def _adjusted_counts(tables: Tables, order: int) -> list[tuple[Numbers, Numbers]]:
    """Keys and counts for each level, single words first."""
    levels: list[tuple[Numbers, Numbers]] = []
    for size in range(order, 0, -1):
        table = tables.table(size)
        is_predicted = table.keys & NOTHING != 0  # <s> never is
        inside = tables.within_sentence(size) & is_predicted
        keys, counts = table.keys[inside], table.counts[inside]
        if levels:
            suffixes = np.sort(levels[0][0] & (1 << BITS * size) - 1)
            leaders = np.bincount(np.searchsorted(keys, suffixes), minlength=len(keys))
            # Nothing comes before <s>, so those keep their counts. Nor before a speech tag.
            counts = np.where(keys >> BITS * (size - 1) == 0, counts, np.maximum(leaders, 1))
        levels.insert(0, (keys, counts))
    return levels
