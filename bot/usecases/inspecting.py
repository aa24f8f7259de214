"""Looking inside a model: its statistics and its paper forms."""

from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.ngram import Model, Ngram, Row
from bot.ngram.provenance import witnesses
from bot.ngram.tables import Tables
from bot.reports.paper import fits_on_paper, select
from bot.reports.statistics import Statistics, statistics
from bot.steering.options import check_length
from bot.steering.typed import typed_tokens
from bot.usecases.common import Caller, Page, load, pinned, save, with_model

PAGE_SIZES = {"table": 20, "buckets": 10, "grid": 16}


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


async def describe_model(caller: Caller, source: str) -> Statistics:
    return await with_model(caller, source, statistics)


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
