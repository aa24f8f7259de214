"""/model table: a page of a model, as rows, as buckets or as a grid."""

from dataclasses import dataclass, replace

import numpy as np

from bot.core import Caller, Page, load, pinned, save, with_model
from bot.errors import UserError
from bot.ngram import Model, Ngram, Row
from bot.ngram.provenance import witnesses
from bot.ngram.tables import BITS, Counts, Tables
from bot.steering.options import check_length
from bot.steering.typed import typed_tokens
from bot.text import START
from bot.text.sentences import Numbers

# A text this short is listed in reading order, as a student's own table would be.
PAPER_TOKENS = 400
PAGE_SIZES = {"table": 20, "buckets": 10, "grid": 16}


def fits_on_paper(model: Model) -> bool:
    return sum(len(source.stream.tokens) for source in model.sources) <= PAPER_TOKENS


def select(
    model: Model, order: int, as_buckets: bool, words: Ngram, with_start: bool
) -> tuple[Numbers, Numbers]:
    """The keys and counts to show, in order: those in which `words` stand, if there are any."""
    tables = Tables(model)
    table, size = tables.table(order), order
    if as_buckets:
        table, size = Counts.of_runs(table.keys >> BITS, table.counts, table.first_seen), order - 1
    keep = table.keys >= (0 if with_start else 1 << BITS * (size - 1))
    if words:
        wanted = tables.key_of(words[:3])
        holds = np.zeros_like(keep)
        for place in range(size - len(words) + 1):
            holds |= table.keys >> BITS * place & (1 << BITS * len(words)) - 1 == wanted
        keep &= holds
    keys, counts = table.keys[keep], table.counts[keep]
    ranking = np.argsort(table.first_seen[keep] if fits_on_paper(model) else -counts, kind="stable")
    return keys[ranking], counts[ranking]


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
    shown = witnesses(model, ngrams)
    shown |= {model.longest(each).id for _, row in buckets for each in set(row.holders)}
    shown |= {model.sources[0].id} if view.source else set()
    return TablePage(
        view=replace(view, source=pinned(model, view.source)),
        page=page,
        total=len(keys),
        rows=rows,
        buckets=buckets,
        title=model.sources[0].title,
        short_texts=[source.stream.read() for source in model.sources if fits_on_paper(model)],
        sources=frozenset(shown),
    )
