"""A table that is too wide for a phone, with its columns kept in line.

>>> print(squeezed([["word", "count"], ["a", "12"], ["acknowledged", "3"]], room=12))
word   count
a      12
acknowledged
       3
"""

from collections.abc import Sequence
from itertools import accumulate


def squeezed(rows: Sequence[Sequence[str]], room: int) -> str:
    """A cell that is too long for its column pushes the rest of its row down a line."""
    starts = [0, *accumulate(width + 1 for width in _widths(rows, room))]
    lines = []
    for row in rows:
        lines.append("")
        for start, cell in zip(starts, row, strict=False):
            start = max(0, min(start, room - len(cell)))
            if cell and lines[-1] and len(lines[-1]) >= start:
                lines.append("")
            lines[-1] = (lines[-1].ljust(start) + cell).rstrip()
    return "\n".join(lines)


def _widths(rows: Sequence[Sequence[str]], room: int) -> list[int]:
    """Letter by letter, it narrows the column in which the fewest cells would be too long."""
    lengths = [[*map(len, column)] for column in zip(*rows, strict=True)]
    widths = [*map(max, lengths)]

    def cost(at: int) -> float:
        too_long = sum(length >= widths[at] for length in lengths[at])
        return too_long + len(rows) * (lengths[at][0] >= widths[at])  # a heading must fit

    while sum(widths) + len(widths) - 1 > room:
        widths[min(range(len(widths)), key=cost)] -= 1
    return widths
