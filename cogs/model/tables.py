"""/model table: a page of a model, as rows, as buckets or as a grid."""

from dataclasses import dataclass, replace

import numpy as np

from bot.core import Caller, Page, load, pinned, save, with_model
from bot.errors import UserError
from bot.ngram import Model, Ngram, Row
from bot.ngram.provenance import witnesses
from bot.ngram.tables import BITS, NOTHING, Counts, Tables, unpack
from bot.steering.options import check_length
from bot.steering.typed import typed_tokens
from bot.text import START
from bot.text.sentences import Flags, Numbers

PAGE_SIZES = {"table": 20, "buckets": 10, "grid": 16}


def select(
    model: Model, order: int, as_buckets: bool, words: Ngram, with_start: bool
) -> tuple[Numbers, Numbers]:
    """The keys and counts to show, in order: those in which `words` stand, if there are any."""
    tables = Tables(model)
    table, size = tables.table(order), order
    if as_buckets:
        table, size = Counts.of_runs(table.keys >> BITS, table.counts, table.first_seen), order - 1
    columns = unpack(table.keys, size)
    opens_a_sentence = columns[0] == tables.numbers[START]
    keep = with_start | ~opens_a_sentence
    if words:
        keep &= _holds(columns, [tables.numbers.get(word, NOTHING) for word in words])
    order_shown = table.first_seen if model.fits_on_paper else -table.counts
    ranking = np.argsort(order_shown[keep], kind="stable")
    return table.keys[keep][ranking], table.counts[keep][ranking]


def _holds(columns: list[Numbers], wanted: list[int]) -> Flags:
    """Which rows have these words side by side, at any place."""
    holds = np.zeros(len(columns[0]), bool)
    for start in range(len(columns) - len(wanted) + 1):
        matches = [column == word for column, word in zip(columns[start:], wanted, strict=False)]
        holds |= np.all(matches, axis=0)
    return holds


def grid_columns(buckets: list[tuple[Ngram, Row]], most: int) -> list[str]:
    """The words that most often follow these rows' words, in the rows' order where they can be."""
    shares: dict[str, float] = {}
    for _, row in buckets:
        for token, count in zip(row.tokens[:most], row.counts, strict=False):
            shares[token] = shares.get(token, 0) + count / row.total
    kept = sorted(shares, key=lambda token: -shares[token])[:most]
    labels = [label[0] for label, _ in buckets]
    if len({*labels, *shares}) <= most:
        kept = [*{*labels, *shares} - {START}]
    return [*filter(kept.__contains__, labels), *sorted(set(kept) - set(labels))]


@dataclass(frozen=True)
class TableView:
    form: str = "table"
    order: int = 3
    word: str = ""
    source: str = ""
    starts: bool = False

    @property
    def shown_order(self) -> int:
        return 2 if self.form == "grid" else self.order


@dataclass(frozen=True)
class TablePage:
    view: TableView
    page: Page
    total: int
    rows: list[tuple[Ngram, int]]
    buckets: list[tuple[Ngram, Row]]  # in every form but the table
    title: str  # of the first source
    short_texts: list[list[str]]  # the sources' tokens, if they would fit on paper
    sources: frozenset[int]  # those whose words it shows
    record: int | None = None


async def show_table(caller: Caller, view: TableView, number: int) -> TablePage:
    table = await with_model(caller, view.source, _table_page, view, number)
    return replace(table, record=await save(caller, table.view))


async def turn_page(caller: Caller, record: int, form: str, number: int) -> TablePage:
    view = replace((await load(caller, record, TableView))[0], form=form)
    return replace(await with_model(caller, view.source, _table_page, view, number), record=record)


def _table_page(model: Model, view: TableView, number: int) -> TablePage:
    check_length("word", view.word)
    words = typed_tokens(model, view.word)
    if view.word.strip() and not words:
        raise UserError("There is no word in that filter. Type a word, or leave it out.")
    order = view.shown_order
    keys, counts = select(model, order, view.form != "table", words, view.starts)
    page = Page.of(len(keys), PAGE_SIZES[view.form], number)
    ngrams = Tables(model).ngrams(keys[page.start : page.stop], order - (view.form != "table"))
    rows = list(zip(ngrams, counts[page.start : page.stop].tolist(), strict=True))
    buckets = [(label, model.row(label)) for label, _ in rows if view.form != "table"]
    shown = witnesses(model, (ngram for ngram, _ in rows))
    shown |= {model.longest(each).id for _, row in buckets for each in set(row.holders)}
    shown |= {model.sources[0].id} if view.source else set()
    return TablePage(
        view=replace(view, source=pinned(model, view.source)),
        page=page,
        total=len(keys),
        rows=rows,
        buckets=list(buckets),
        title=model.sources[0].title,
        short_texts=[source.stream.read() for source in model.sources if model.fits_on_paper],
        sources=frozenset(shown),
    )
