"""prattle model"""

from pathlib import Path

import click

from bot.cli import terminal as shared
from bot.cli.terminal import NAME, Terminal, argument, twin
from bot.ngram import Row
from bot.ui.control import removed_card, sources_card
from bot.ui.export import export_card
from bot.ui.statistics import statistics_card
from bot.ui.tables import table_card, window_card
from bot.usecases import export as exporting
from bot.usecases import removing
from bot.usecases import sources as changing
from bot.usecases.inspecting import PAGE_SIZES, TableView, describe_model, show_table


@click.group()
def model() -> None:
    """Look inside a model, or remove a source."""


@model.command()
@twin("source picture")
async def show(terminal: Terminal) -> None:
    """How big the tables are, and how empty."""
    facts = await describe_model(terminal.caller, terminal.source)
    terminal.show(statistics_card(terminal.pen, facts), facts)


@model.command()
@click.option("--form", type=click.Choice(list(PAGE_SIZES)), default="table")
@click.option("--word", default="", help="Show only the rows with this word.")
@click.option("--starts", is_flag=True, help="Also show the rows that count how sentences open.")
@click.option("--page", type=click.IntRange(1), default=1)
@click.option("--window", type=click.IntRange(1), help="Show training at this window instead.")
@twin("model source picture")
async def table(
    terminal: Terminal, form: str, word: str, starts: bool, page: int, window: int | None
) -> None:
    """The counts, as on paper."""
    view = TableView(form, terminal.options.order, word, terminal.source, starts)
    shown = await show_table(terminal.caller, view, page - 1)
    pen = terminal.pen
    card = window_card(pen, shown, window - 1) if window else table_card(pen, shown)
    buckets = {label: {"next": _next(row)} for label, row in shown.buckets}
    rows = [{"words": words, "count": n} | buckets.get(words, {}) for words, n in shown.rows]
    data = {"rows": rows, "page": shown.page.number + 1, "pages": shown.page.pages}
    terminal.show(card, data)


@model.command()
@twin()
async def sources(terminal: Terminal) -> None:
    """Who added what."""
    rows = await changing.list_sources(terminal.caller)
    terminal.show(sources_card(terminal.pen, rows), {"sources": [row._asdict() for row in rows]})


@model.command()
@argument("source", type=NAME, required=True)
@twin(changes=True)
async def remove(terminal: Terminal, source: str) -> None:
    """Take a source out, by number or title."""
    removal = await removing.remove(terminal.caller, source)
    terminal.show(removed_card(terminal.pen, removal), {"removed": [r.id for r in removal.removed]})


@model.command()
@click.option("--format", "form", type=click.Choice(exporting.FORMATS), default="csv")
@click.option(
    "--output", type=click.Path(file_okay=False, path_type=Path), default=".", help="The folder."
)
@twin("force source")
async def export(terminal: Terminal, form: str, output: Path) -> None:
    """Write the tables as CSV, or the smoothed model as ARPA. Nothing is masked."""
    files = await exporting.export_files(terminal.caller, form, terminal.source)
    shared.save({output / name: data for name, data in files.items()}, terminal.force)
    terminal.show(
        export_card(terminal.pen, form, files), {"files": [str(output / name) for name in files]}
    )


def _next(row: Row) -> dict[str, int]:
    return dict(zip(row.tokens, row.counts, strict=True))
