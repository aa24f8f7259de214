"""A roll is always two ten-sided dice, read as 00 to 99. A very rare word needs another die.

>>> [str(each) for each in dice_ranges([4, 2, 1, 1])]
['00–49', '50–74', '75–87', '88–99']
>>> as_dice(0.631, low=0.5, high=0.75)[0]
'63'
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

DICE = 2
_MOST_DICE = 15  # a float has no more digits


class DiceRange(NamedTuple):
    rolls: range
    digits: int

    def __str__(self) -> str:
        ends = sorted({*self.rolls[:1], *self.rolls[-1:]})
        return "–".join(f"{end:0{self.digits}}" for end in ends)


def dice_ranges(weights: Sequence[float], digits: int = DICE) -> list[DiceRange]:
    """Every roll is in exactly one range. A word too rare for these dice gets an empty one."""
    edges = [0, *accumulate(weights)]
    return [_between(low / edges[-1], high / edges[-1], digits) for low, high in pairwise(edges)]


def as_dice(value: float, low: float, high: float) -> tuple[str, DiceRange]:
    """A walk's roll and its word's range, on the fewest dice that give that word."""
    for digits in range(DICE, _MOST_DICE + 1):
        rolled, owned = int(value * 10**digits), _between(low, high, digits)
        if rolled in owned.rolls:
            break
    return f"{rolled:0{digits}}", owned


def _between(low: float, high: float, digits: int) -> DiceRange:
    # Each edge goes to the nearest roll. The extra hair rounds every half up.
    start, stop = (math.floor(edge * 10**digits + 0.5 + 1e-9) for edge in (low, high))
    return DiceRange(range(start, stop), digits)
