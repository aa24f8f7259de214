"""Plots of two lines, with round numbers on the axes, and of bars side by side."""

import math
from typing import NamedTuple

from bot.ui import Picture, percent


class Bar(NamedTuple):
    label: str
    share: float
    figure: str = ""  # in place of its share as a percentage

    @property
    def shown(self) -> str:
        return self.figure or percent(self.share)


def line_plot(
    title: str, across: str, up: str, xs: list[int], lines: dict[str, list[int]]
) -> Picture:
    x_ticks, y_ticks = _ticks(xs[-1]), _ticks(max(map(max, lines.values())))
    data = {
        "title": title,
        "across": across,
        "up": up,
        "x_ticks": [(tick / xs[-1], _short(tick)) for tick in x_ticks if tick <= xs[-1]],
        "y_ticks": [(tick / y_ticks[-1], _short(tick)) for tick in y_ticks],
        "lines": [
            {
                "name": name,
                "points": [(x / xs[-1], y / y_ticks[-1]) for x, y in zip(xs, ys, strict=True)],
            }
            for name, ys in lines.items()
        ],
    }
    ends = "; ".join(f"{name} goes from {ys[0]:,} to {ys[-1]:,}" for name, ys in lines.items())
    return Picture("lines", data, f"Line plot of {up} against {across}: {ends}.")


def _ticks(highest: int) -> range:
    """Steps of 1, 2 or 5 times a power of ten, that reach the highest value in five or fewer."""
    power = 10 ** max(0, math.floor(math.log10(max(highest, 1) / 5)))
    step = next(size * power for size in (1, 2, 5, 10) if 5 * size * power >= highest)
    return range(0, max(highest, 1) + step, step)


def _short(number: int) -> str:
    if number >= 1_000_000:
        return f"{number / 1_000_000:g}M"
    return f"{number / 1_000:g}k" if number >= 10_000 else f"{number:,}"


def bar_columns(title: str, columns: list[tuple[str, list[Bar]]], note: str = "") -> Picture:
    """One or two lists of chances, drawn to the same scale."""
    drawn = [
        {
            "title": name,
            "bars": [{"label": bar.label, "share": bar.share, "figure": bar.shown} for bar in bars],
        }
        for name, bars in columns
    ]
    listed = (
        f"{name}: " + ", ".join(f"{bar.label} {bar.shown}" for bar in bars)
        for name, bars in columns
    )
    figures = f"{title}. " + ". ".join(listed)
    data = {"title": title, "columns": drawn, "note": note}
    return Picture("columns", data, f"Bar chart. {figures}", figures)
