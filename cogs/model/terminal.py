"""The twins of /model that take more options than their commands do."""

from dataclasses import replace
from pathlib import Path

import click

from bot.cli.terminal import Terminal, save_files, twin
from bot.ngram import ORDERS
from cogs.model.export import FORMATS, export_card, export_files
from cogs.model.table_cards import table_card, window_card
from cogs.model.tables import PAGE_SIZES, TablePage, TableView, show_table


@twin("model table", "model source picture")
@click.option("--form", type=click.Choice(list(PAGE_SIZES)), default="table")
@click.option("--word", default="", help="Show only the rows with this word.")
@click.option("--starts", is_flag=True, help="Also show the rows that count how sentences open.")
@click.option("--page", type=click.IntRange(1), default=1)
@click.option("--window", type=click.IntRange(1), help="Show training at this window instead.")
async def table(
    terminal: Terminal, form: str, word: str, starts: bool, page: int, window: int | None
) -> None:
    """The counts, as on paper."""
    view = TableView(form, ORDERS[terminal.options.model], word, terminal.source, starts)
    shown, pen = await show_table(terminal.caller, view, page - 1), terminal.pen
    card = window_card(pen, shown, window - 1) if window else table_card(pen, shown)
    terminal.show(replace(card, data=_as_data(shown)))


def _as_data(shown: TablePage) -> dict[str, object]:
    buckets = {
        label: {"next": dict(zip(row.tokens, row.counts, strict=True))}
        for label, row in shown.buckets
    }
    rows = [{"words": words, "count": n} | buckets.get(words, {}) for words, n in shown.rows]
    return {"rows": rows, "page": shown.page.number + 1, "pages": shown.page.pages}


@twin("model export", "force source")
@click.option("--format", "form", type=click.Choice(FORMATS), default="csv")
@click.option(
    "--output", type=click.Path(file_okay=False, path_type=Path), default=".", help="The folder."
)
async def export(terminal: Terminal, form: str, output: Path) -> None:
    """Write the tables as CSV, or the smoothed model as ARPA. Nothing is masked."""
    files = await export_files(terminal.caller, form, terminal.source)
    save_files({output / name: data for name, data in files.items()}, terminal.force)
    data = {"files": [str(output / name) for name in files]}
    terminal.show(replace(export_card(terminal.pen, form, files), data=data))
