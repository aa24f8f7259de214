"""The three paper forms of a model, and training shown one window at a time."""

from collections import Counter
from dataclasses import replace

from bot.core import Page
from bot.errors import UserError
from bot.ngram import TABLE_NAMES, Ngram, Row
from bot.ngram.model import PAPER_TOKENS
from bot.ui import Button, Card, Pen, Picture, page_buttons, plural
from cogs.model.tables import PAGE_SIZES, TablePage, grid_columns

_IN_A_BUCKET, _WINDOW_MARGIN = 6, 8


def table_card(pen: Pen, table: TablePage) -> Card:
    view, page, record, buckets = table.view, table.page, table.record, table.buckets
    pen = pen.reading(*table.short_texts)
    name, picture = TABLE_NAMES[view.order], None
    if view.form == "table":
        title, lines = f"The {name} table", _rows(pen, table.rows)
        if table.rows and not pen.has_room_for(cells := _cells(pen, table.rows)):
            alt = "; ".join(map(" ".join, cells))
            lines, picture = [], Picture("table", {"title": title, "rows": cells}, alt)
    elif view.form == "buckets":
        title, lines = f"The {name} buckets", [_bucket(pen, *bucket) for bucket in buckets]
    else:
        title = "The bigram grid"
        lines, picture = _grid(pen, buckets) if buckets else ([], None)
    if not table.total:
        lines = [
            f"Nothing here has “{pen.text(view.word)}”."
            if view.word
            else "It has no rows: the text is too short."
        ]
    facts = [
        plural(table.total, "bucket" if view.form == "buckets" else "row"),
        f"with “{pen.text(view.word, 40)}”" if view.word else "",
        f"from {pen.text(table.title)}" if view.source else "",
        "in reading order" if table.short_texts else "commonest first",
        page.label,
    ]
    lines.append(pen.small(" · ".join(filter(None, facts))))
    if record is None:
        return Card(title, lines, picture=picture, sources=table.sources)
    buttons = page_buttons(page, "table", record, view.form)
    buttons += [
        Button(form.title(), "table-form", (record, form))
        for form in PAGE_SIZES
        if form != view.form
    ]
    if table.short_texts and table.total:
        buttons.append(Button("Step through training", "window", (record, 0, view.form), "primary"))
    return Card(title, lines, buttons, picture=picture, sources=table.sources)


def window_card(pen: Pen, table: TablePage, number: int) -> Card:
    texts, order, record = table.short_texts, table.view.shown_order, table.record
    if not texts:
        raise UserError(f"Stepping is for up to {PAPER_TOKENS} tokens. Pick one short source.")
    places = [(tokens, start) for tokens in texts for start in range(len(tokens) - order + 1)]
    if not places:
        raise UserError(f"This text is shorter than one window of {order} tokens.")
    pen = pen.reading(*texts)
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
    form = table.view.form
    moves = [
        replace(each, arguments=(*each.arguments, form))
        for each in page_buttons(page, "window", record)
    ]
    return Card(title, lines, [*moves, Button(f"Back to the {form}", "table-form", (record, form))])


def _rows(pen: Pen, rows: list[tuple[Ngram, int]]) -> list[str]:
    return [pen.grid(_cells(pen, rows))] if rows else []


def _cells(pen: Pen, rows: list[tuple[Ngram, int]]) -> list[list[str]]:
    heading = [*(f"word{n + 1}" for n in range(len(rows[0][0]))), "count"]
    return [heading, *([*pen.labels(ngram, 16), f"{count:,}"] for ngram, count in rows)]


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
