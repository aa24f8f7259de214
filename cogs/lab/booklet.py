"""A model as a book of dice tables: look up the context, roll, and read off the next word."""

import asyncio
import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import click
import numpy as np
from discord.app_commands import Range

from bot.chat import (
    Asker,
    ModelName,
    Name,
    slash,
)
from bot.cli.terminal import OUTPUT, Terminal, save_files, twin
from bot.core import with_model
from bot.errors import UserError
from bot.ngram import ORDERS, TABLE_NAMES, Model, Ngram, Row, Source
from bot.ngram.counting import sort_stream
from bot.ngram.dice import DICE, DiceRange, dice_ranges
from bot.ngram.tables import Tables
from bot.text import ends_sentence
from bot.text.numbering import NumberedText
from bot.text.sentences import Numbers
from bot.ui import Card, Document, Pen, plural
from bot.ui.drawing import print_pdf

LINES_A_COLUMN, COLUMNS = 58, 3
MOST_PAGES = 40


@dataclass(frozen=True)
class Entry:
    context: Ngram
    tokens: tuple[str, ...]
    ranges: list[DiceRange]


@dataclass(frozen=True)
class Booklet:
    order: int
    entries: list[Entry]
    pages: int
    uncut_pages: int


def plan_booklet(model: Model, order: int, cut_to: int | None = None) -> Booklet:
    uncut = _pages(model, order)
    if cut_to is not None and not 2 <= cut_to <= MOST_PAGES:
        raise UserError(f"A booklet can be cut to between 2 and {MOST_PAGES} pages.")
    if cut_to is None and uncut > MOST_PAGES:
        raise UserError(
            f"This booklet would have {uncut:,} pages, and the limit is {MOST_PAGES}. Use the "
            "pages option to cut it to the start of the text, or pick one short source."
        )
    if cut_to and uncut > cut_to:
        model = _cut(model, order, cut_to)
    tables, entries = Tables(model), []
    for size, places in _rows_needed(model, order).items():
        for context, group in groupby(tables.rows(size, places), lambda row: row[0][:-1]):
            row = Row.of({ngram[-1]: count for ngram, count in group})
            entries.append(Entry(context, row.tokens, dice_ranges(row.counts, dice_needed(row))))
    return Booklet(order, entries, _pages(model, order), uncut)


def dice_needed(row: Row) -> int:
    """Enough to give the rarest word a roll.

    >>> [dice_needed(Row.of(counts)) for counts in ({"a": 1, "b": 1}, {"a": 200, "b": 1})]
    [2, 3]
    """
    return max(DICE, math.ceil(math.log10(row.total / row.counts[-1])))


def _rows_needed(model: Model, order: int) -> dict[int, Numbers]:
    """The openings, and every row that a sentence can reach before its stop."""
    tables = Tables(model)
    is_open = tables.within_sentence(order)
    return {2: np.flatnonzero(tables.columns(2)[0] == 0)} | {order: np.flatnonzero(is_open)}


def _pages(model: Model, order: int) -> int:
    lines = sum(map(len, _rows_needed(model, order).values()))
    return 1 + math.ceil(lines / (LINES_A_COLUMN * COLUMNS))


def _cut(model: Model, order: int, pages: int) -> Model:
    """Counted from fewer whole sentences. Dropping rows instead would leave dead ends."""
    most = 3 * pages * LINES_A_COLUMN * COLUMNS
    fitting = bisect_right(range(1, most), pages, key=lambda n: _pages(_first(model, n), order))
    if not fitting:
        raise UserError(f"Even the first sentence needs more than {pages} pages.")
    return _first(model, fitting)


def _first(model: Model, tokens: int) -> Model:
    """The sentences that start within the first so many tokens of the sources."""
    sources = []
    for title, stream, weight, _ in model.sources:
        if tokens <= 0:
            break
        stop = stream.sentence_around(max(tokens - 1, stream.openings[0])).stop
        used, numbers = np.unique(np.append(0, stream.tokens[:stop]), return_inverse=True)
        words = [stream.words[number] for number in used.tolist()]
        openings = np.array(stream.openings[: bisect_right(stream.openings, stop - 1)])
        text = NumberedText(words, words, np.zeros_like(used), numbers[1:], openings)
        sources.append(Source(title, sort_stream(text), weight))
        tokens -= stop
    return Model(sources)


def booklet_card(pen: Pen, booklet: Booklet) -> Card:
    was_cut = booklet.pages < booklet.uncut_pages
    cut = f"It is cut to the start of the text: all of it would take {booklet.uncut_pages:,} pages."
    lines = [
        f"{plural(booklet.pages, 'page')}: one of instructions, and then "
        f"{plural(len(booklet.entries), 'context')} with their dice ranges.",
        *([cut] if was_cut else []),
        "",
        pen.bold("What to notice"),
        "With this and ten-sided dice you can write sentences with no computer. The booklet is "
        + ("a whole model of that part of the text" if was_cut else "the whole model")
        + ": nothing else is hidden in the machine.",
    ]
    rows = _rows(pen, booklet)
    columns = [rows[at : at + LINES_A_COLUMN] for at in range(0, len(rows), LINES_A_COLUMN)]
    pages = [columns[at : at + COLUMNS] for at in range(0, len(columns), COLUMNS)]
    endings = {token for entry in booklet.entries for token in entry.tokens if ends_sentence(token)}
    data: dict[str, object] = {"endings": pen.labels(sorted(endings | {"."}))}
    data |= {"model": TABLE_NAMES[booklet.order], "pages": pages, "note": cut if was_cut else ""}
    return Card(
        "A model that runs on dice",
        lines,
        document=Document("booklet.pdf", "booklet", data),
    )


def _rows(pen: Pen, booklet: Booklet) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for entry in booklet.entries:
        for place, (token, dice) in enumerate(zip(entry.tokens, entry.ranges, strict=True)):
            *context, word = pen.labels([*entry.context, token], 30)
            roll = "always" if len(entry.tokens) == 1 else str(dice)
            rows.append(
                {"label": " ".join(context), "roll": roll, "word": word, "opens": place == 0}
            )
    return rows


@slash(
    "Print the model as a booklet that runs on dice", pages="Cut a long text to fit this many pages"
)
async def booklet(
    asker: Asker,
    model: ModelName = "trigram",
    pages: Range[int, 2, MOST_PAGES] | None = None,
    source: Name = "",
) -> Card:
    planned = await with_model(asker.caller, source, plan_booklet, ORDERS[model], pages)
    return await asyncio.to_thread(booklet_card, asker.pen, planned)  # it masks every row


@twin("lab booklet", "model force source")
@click.option("--pages", type=int, help="Cut a long text to fit this many pages.")
@click.option("--output", type=OUTPUT, default="booklet.pdf")
async def booklet_twin(terminal: Terminal, pages: int | None, output: Path) -> None:
    """Write the model as a PDF that runs on dice."""
    order = ORDERS[terminal.options.model]
    planned = await with_model(terminal.caller, terminal.source, plan_booklet, order, pages)
    card = booklet_card(terminal.pen, planned)
    assert card.document
    save_files({output: print_pdf(card.document.template, card.document.data)}, terminal.force)
    data = {"file": str(output), "pages": planned.pages}
    terminal.show(replace(card, title=f"Wrote {output}", data=data))
