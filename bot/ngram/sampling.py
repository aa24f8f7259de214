"""From counts to a roll. Temperature raises each count to the power 1/T first.

>>> heat([4, 2, 1, 1], 0.5)
[1.0, 0.25, 0.0625, 0.0625]
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from msgspec import Struct


class Roll(Struct, frozen=True, gc=False):
    value: float  # from 0 up to 1
    place: int  # of the token that it picked
    low: float  # the lowest value that picks that token
    weights: Sequence[float]
    total: float


def heat(counts: Sequence[int], temperature: float) -> Sequence[float]:
    """A count of 0 stays 0 at any temperature."""
    if temperature == 1:
        return counts
    highest = max(counts)
    if temperature == 0:
        return [count == highest for count in counts]
    # Dividing by the highest count changes no chance, and keeps a huge power from overflowing.
    return [count and (count / highest) ** (1 / temperature) for count in counts]


def roll(
    counts: Sequence[int], temperature: float, dice: Random, edges: Sequence[float] = ()
) -> Roll:
    """The weights lie side by side along a line, and a random point falls on one of them.

    `edges` are the counts' running totals, if those are known already.
    """
    weights = heat(counts, temperature)
    if weights is not counts or not edges:
        edges = [0, *accumulate(weights)]
    value, total = dice.random(), edges[-1]
    place = bisect(edges, value * total) - 1
    return Roll(value, place, edges[place] / total, weights, total)
