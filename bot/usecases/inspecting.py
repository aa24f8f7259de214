"""Looking inside a model: its statistics, its paper forms, and training a window at a time."""

from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.ngram.model import Model, Row
from bot.ngram.stream import Ngram
from bot.reports.paper import PAPER_TOKENS, select
from bot.reports.statistics import Statistics, statistics
from bot.steering.options import check_length
from bot.steering.typed import typed_tokens
from bot.usecases.common.caller import Caller
from bot.usecases.common.finding import pinned, with_model
from bot.usecases.common.paging import Page
from bot.usecases.common.saving import load, save

PAGE_SIZES = {"table": 20, "buckets": 10, "grid": 16}


@dataclass(frozen=True)
class TableView:
    form: str = "table"
    order: int = 3
    word: str = ""
    source: str = ""
    starts: bool = False


@dataclass(frozen=True)
class TablePage:
    view: TableView
    page: Page
    total: int
    rows: list[tuple[Ngram, int]]
    buckets: list[tuple[Ngram, Row]]  # in every form but the table
    title: str  # of the first source
    short_texts: list[list[str]]  # the sources' tokens, if they would fit on paper
    record: int | None = None


async def describe_model(caller: Caller, source: str) -> Statistics:
    return await with_model(caller, source, statistics)


async def show_table(caller: Caller, view: TableView, number: int) -> TablePage:
    table = await with_model(caller, view.source, _table_page, view, number)
    return replace(table, record=await save(caller, table.view))


async def turn_page(caller: Caller, record: int, form: str, number: int) -> TablePage:
    view = replace((await load(caller, record, TableView))[0], form=form)
    return replace(await with_model(caller, view.source, _table_page, view, number), record=record)


async def texts_to_step_through(
    caller: Caller, view: TableView | int
) -> tuple[list[list[str]], int]:
    """The sources' tokens, and the size of the window. A number stands for a saved view."""
    view = (await load(caller, view, TableView))[0] if isinstance(view, int) else view
    texts = await with_model(caller, view.source, _short_texts)
    if not texts:
        raise UserError(f"Stepping is for up to {PAPER_TOKENS} tokens. Pick one short source.")
    if max(map(len, texts)) < view.order:
        raise UserError(f"This text is shorter than one window of {view.order} tokens.")
    return texts, view.order


def _table_page(model: Model, view: TableView, number: int) -> TablePage:
    check_length("word", view.word)
    words = typed_tokens(model, view.word)
    if view.word.strip() and not words:
        raise UserError("There is no word in that filter. Type a word, or leave it out.")
    order = 2 if view.form == "grid" else view.order
    selection = select(model, order, view.form != "table", words, view.starts)
    page = Page.of(len(selection), PAGE_SIZES[view.form], number)
    rows = selection.rows(page.start, page.stop)
    return TablePage(
        view=replace(view, source=pinned(model, view.source)),
        page=page,
        total=len(selection),
        rows=rows,
        buckets=[(label, model.row(label)) for label, _ in rows if view.form != "table"],
        title=model.sources[0].title,
        short_texts=_short_texts(model),
    )


def _short_texts(model: Model) -> list[list[str]]:
    is_short = sum(len(source.stream.tokens) for source in model.sources) <= PAPER_TOKENS
    return [source.stream.read() for source in model.sources if is_short]
