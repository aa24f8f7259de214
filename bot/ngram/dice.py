"""Chances as ranges on ten-sided dice. Two dice read as 00 to 99, three as 000 to 999.

>>> [str(each) for each in dice_ranges([0.5, 0.25, 0.25], digits=1)]
['0–4', '5–7', '8–9']
"""

from collections.abc import Sequence
from typing import NamedTuple


class DiceRange(NamedTuple):
    rolls: range
    digits: int

    def __str__(self) -> str:
        ends = sorted({*self.rolls[:1], *self.rolls[-1:]})
        return "–".join(f"{end:0{self.digits}}" for end in ends)


def dice_ranges(weights: Sequence[float], digits: int) -> list[DiceRange]:
    """Every roll is in exactly one range. A word too rare for these dice gets an empty one.

    Each word gets the whole part of its fair share, and the largest remainders get the rest.
    No other way of sharing is nearer to the weights.
    """
    faces, total = 10**digits, sum(weights)
    shares = [divmod(weight * faces, total) for weight in weights]
    sizes = [int(whole) for whole, _ in shares]
    by_remainder = sorted(range(len(sizes)), key=lambda place: -shares[place][1])
    for place in by_remainder[: faces - sum(sizes)]:
        sizes[place] += 1
    ranges, start = [], 0
    for size in sizes:
        ranges.append(DiceRange(range(start, start + size), digits))
        start += size
    return ranges
