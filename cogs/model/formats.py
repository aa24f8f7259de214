"""The tables as CSV, and the smoothed model in the ARPA format that other toolkits read."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from bot.ngram.smoothing import Chances, KneserNey, look_up
from bot.ngram.tables import Tables, unpack
from bot.text import END, START, Kind
from bot.text.sentences import Numbers
from bot.ui.spreadsheet import csv_bytes, text_cell

_BLOCK = 10_000  # rows joined in one call, during which no other thread can run
_NEVER = -99.0  # ARPA's logarithm of zero


def csv_file(tables: Tables, order: int, names: list[str]) -> bytes:
    """`names` stand for tables.words."""
    cells = np.array([text_cell(name) for name in names], object)
    columns = [*(cells[words] for words in tables.columns(order)), tables.table(order).counts]

    def rows() -> Iterator[Sequence[str | int]]:
        yield [*(f"word{n + 1}" for n in range(order)), "count"]
        for start in range(0, len(columns[0]), _BLOCK):
            yield from zip(
                *(each[start : start + _BLOCK].tolist() for each in columns), strict=True
            )

    return csv_bytes(rows())


def arpa_file(tables: Tables, smoothed: KneserNey, names: list[str]) -> bytes:
    """After a stop there is one n-gram, to </s>, and backing off from it is impossible."""
    levels = smoothed.levels
    stops = [number for number in np.flatnonzero(tables.kinds == Kind.STOP) if names[number] != END]
    unseen = np.log10(levels[0].saved[0] * smoothed.uniform)
    extra = {
        1: [f"{unseen:.6f}\t<unk>\t0\n", f"{_NEVER}\t{START}\t{np.log10(levels[1].saved[0]):.6f}\n"]
        + [f"{unseen:.6f}\t{END}\t0\n"] * (END not in tables.numbers),
        2: [f"0\t{names[stop]} {END}" + "\t0" * (smoothed.order > 2) + "\n" for stop in stops],
        3: [],
    }
    tabbed, spaced = (np.array([f"{gap}{n}".encode() for n in names], object) for gap in "\t ")
    sizes = (f"ngram {n}={len(level.keys) + len(extra[n])}\n" for n, level in enumerate(levels, 1))
    parts = [f"\\data\\\n{''.join(sizes)}".encode()]
    for order, level in enumerate(levels, 1):
        parts.append(f"\n\\{order}-grams:\n{''.join(extra[order])}".encode())
        first, *rest = unpack(level.keys, order)
        columns: list[Any] = [_numerals(_logarithms(level.chances)), tabbed[first]]
        columns += [spaced[column] for column in rest]
        if order < len(levels):
            above = levels[order]
            backoff = _logarithms(look_up(above.contexts, above.saved, level.keys, 1.0))
            if order == 1:
                backoff[np.isin(level.keys, stops)] = _NEVER
            columns += [b"\t", _numerals(backoff)]
        parts += _lines(*columns, b"\n")
    return b"".join([*parts, b"\n\\end\\\n"])


def _logarithms(chances: Chances) -> Chances:
    return np.log10(chances).round(6)


def _lines(*columns: NDArray[Any] | bytes) -> Iterator[bytes]:
    """A line for each row. Filling a table column by column is far faster than formatting lines."""
    table = np.broadcast_arrays(*(np.asarray(column, object) for column in columns))
    for start in range(0, len(table[0]), _BLOCK):
        yield b"".join(np.column_stack([c[start : start + _BLOCK] for c in table]).ravel().tolist())


def _numerals(numbers: Numbers | Chances) -> NDArray[Any]:
    distinct, places = np.unique(numbers, return_inverse=True)
    listed = msgspec.json.encode(distinct.tolist())[1:-1]
    return np.array(listed.split(b","), object)[places]
