"""The three paper forms of a model, and training shown one window at a time."""

from collections import Counter
from dataclasses import dataclass

from bot.errors import UserError
from bot.ngram.index import Ngram
from bot.ngram.model import Model, Row
from bot.ngram.options import TABLE_NAMES, check_length
from bot.ngram.paper import PAPER_TOKENS, Selection, grid_columns, select, windows
from bot.ngram.tokens import tokenize
from bot.ui.card import Button, Card, Page, Picture
from bot.ui.figures import plural
from bot.ui.pen import Pen

FORMS = ("table", "buckets", "grid")
PAGE_SIZES = {"table": 20, "buckets": 10, "grid": 16}
_IN_A_BUCKET, _WINDOW_MARGIN = 6, 8


@dataclass(frozen=True)
class TableView:
    form: str = "table"
    order: int = 3
    word: str = ""
    source: str = ""
    starts: bool = False

    def select(self, model: Model) -> Selection:
        check_length("word", self.word)
        words = tuple(tokenize(self.word))
        if self.word.strip() and not words:
            raise UserError("There is no word in that filter. Type a word, or leave it out.")
        order = 2 if self.form == "grid" else self.order
        return select(model, order, self.form != "table", words, self.starts)


def table_card(pen: Pen, model: Model, view: TableView, number: int, record: int | None) -> Card:
    selection = view.select(model)
    if selection.in_reading_order:
        pen = _reading_sources(pen, model)
    page = Page.of(len(selection), PAGE_SIZES[view.form], number)
    name, picture = TABLE_NAMES[view.order], None
    if view.form == "table":
        title, lines = f"The {name} table", _rows(pen, selection.rows(page.start, page.stop))
    else:
        buckets = selection.buckets(page.start, page.stop)
        if view.form == "buckets":
            title, lines = f"The {name} buckets", [_bucket(pen, *bucket) for bucket in buckets]
        else:
            title = "The bigram grid"
            lines, picture = _grid(pen, buckets) if buckets else ([], None)
    if not len(selection):
        lines = [
            f"Nothing here has “{pen.text(view.word)}”."
            if view.word
            else "It has no rows: the text is too short."
        ]
    facts = [
        plural(len(selection), "bucket" if view.form == "buckets" else "row"),
        f"with “{pen.text(view.word, 40)}”" if view.word else "",
        f"from {pen.text(model.sources[0].title)}" if view.source else "",
        "in reading order" if selection.in_reading_order else "commonest first",
        page.label,
    ]
    lines.append(pen.small(" · ".join(filter(None, facts))))
    if record is None:
        return Card(title, lines, picture=picture)
    buttons = page.buttons("table", record, view.form)
    buttons += [
        Button(form.title(), "table-form", (record, form)) for form in FORMS if form != view.form
    ]
    if selection.in_reading_order and len(selection):
        buttons.append(Button("Step through training", "window", (record, 0), "primary"))
    return Card(title, lines, buttons, picture=picture)


def window_card(pen: Pen, model: Model, order: int, number: int, record: int | None) -> Card:
    if sum(len(source.counted.tokens) for source in model.sources) > PAPER_TOKENS:
        raise UserError(f"Stepping is for up to {PAPER_TOKENS} tokens. Pick one short source.")
    places = windows(model, order)
    if not places:
        raise UserError(f"This text is shorter than one window of {order} tokens.")
    pen = _reading_sources(pen, model)
    page = Page.of(len(places), 1, number)
    tokens, start = places[page.number]
    left = max(0, start - _WINDOW_MARGIN)
    words = pen.words(tokens[left : start + order + _WINDOW_MARGIN])
    inside = slice(start - left, start - left + order)
    words[inside] = [pen.highlight(" ".join(words[inside]))]
    so_far = Counter(tuple(each[at : at + order]) for each, at in places[: page.stop])
    ngram = tuple(tokens[start : start + order])
    so_far[ngram] = count = so_far.pop(ngram)  # shown last, where the eye is
    effect = (
        "makes a new row" if count == 1 else f"was seen before, so its count goes up to {count}"
    )
    lines = [
        pen.quote(" ".join(words)),
        "",
        f"{pen.step(ngram[:-1], ngram[-1])} {effect}.",
        *_rows(pen, list(so_far.items())[-12:]),
        pen.small(
            f"{plural(len(so_far), 'row')} so far. The window slides on one token at a time."
        ),
    ]
    title = f"Training: window {page.number + 1} of {page.pages}"
    if record is None:
        return Card(title, lines)
    back = Button("Whole table", "table-form", (record, "table"))
    return Card(title, lines, [*page.buttons("window", record), back])


def _reading_sources(pen: Pen, model: Model) -> Pen:
    indexes = [source.counted for source in model.sources]
    return pen.reading(*([index.words[n] for n in index.tokens.tolist()] for index in indexes))


def _rows(pen: Pen, rows: list[tuple[Ngram, int]]) -> list[str]:
    if not rows:
        return []
    heading = [*(f"word{n + 1}" for n in range(len(rows[0][0]))), "count"]
    return [pen.grid([heading, *([*pen.labels(ngram, 16), f"{count:,}"] for ngram, count in rows)])]


def _bucket(pen: Pen, label: Ngram, row: Row) -> str:
    """A few slips are listed one by one, as they lie in a paper bucket."""
    slips = []
    for token, count in zip(row.tokens[:_IN_A_BUCKET], row.counts, strict=False):
        word = pen.words([*label, token])[-1]
        slips += [word] * count if row.total <= _IN_A_BUCKET else [f"{word} ×{count:,}"]
    if len(row.tokens) > _IN_A_BUCKET:
        slips.append(f"{len(row.tokens) - _IN_A_BUCKET:,} more")
    return f"🪣 {pen.bold(pen.phrase(label))} → {' · '.join(slips)}"


def _grid(pen: Pen, buckets: list[tuple[Ngram, Row]]) -> tuple[list[str], Picture]:
    has_long_numbers = any(row.total >= 100 for _, row in buckets)
    columns = grid_columns(buckets, 7 if has_long_numbers else PAGE_SIZES["grid"])
    lines, rows = ["Find a word on the left. Its row counts the words that come next."], []
    for label, row in buckets:
        cells = [row.count_of(token) for token in columns]
        rows.append(
            {
                "label": pen.labels(label, 16)[0],
                "cells": cells,
                "others": row.total - sum(cells),
                "total": row.total,
            }
        )
        top = [
            f"{pen.words([*label, t])[-1]} {n:,}"
            for t, n in zip(row.tokens[:3], row.counts, strict=False)
        ]
        more = " …" if len(row.tokens) > 3 else ""
        lines.append(f"{pen.bold(pen.phrase(label))} → {' · '.join(top)}{more}")
    headings = [pen.labels([token], 16)[0] for token in columns]
    alt = f"A grid of bigram counts, with rows for {', '.join(str(row['label']) for row in rows)}."
    return lines, Picture("grid", {"columns": headings, "rows": rows}, alt)
