"""prattle corpora"""

import asyncio
from pathlib import Path

import click

from bot.cli.terminal import print_json, show_progress
from bot.config import load_settings
from bot.core.counting import Material
from bot.errors import UserError
from bot.sources.catalogue import Corpus, catalogue
from bot.sources.library import Library


@click.group()
def corpora() -> None:
    """List the library, or download books ahead of a class."""


@corpora.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def list_corpora(as_json: bool) -> None:
    """Show every corpus, and whether it is ready."""
    listing = asyncio.run(Library(load_settings()).listing())
    if as_json:
        shown = ("name", "title", "description", "origin", "licence")
        print_json(
            [
                {key: getattr(each, key) for key in shown} | {"ready": ready}
                for each, ready in listing
            ]
        )
        return
    for corpus, ready in listing:
        click.secho(f"{corpus.name} ({'ready' if ready else 'will download'})", bold=True)
        click.echo(
            f"    {corpus.title}. {corpus.description}\n    {corpus.origin} {corpus.licence}."
        )


@corpora.command()
@click.argument("names", nargs=-1)
@click.option(
    "--from",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take files such as pg1342.txt from this folder, with no network.",
)
def fetch(names: tuple[str, ...], folder: Path | None) -> None:
    """Keep these books, or every book, in the data folder."""
    asyncio.run(_fetch(Library(load_settings()), names, folder))


async def _fetch(library: Library, names: tuple[str, ...], folder: Path | None) -> None:
    wanted = [corpus for name in names for corpus in await library.find(name)]
    if not names:
        wanted = [book for book in catalogue().values() if book.gutenberg]
        if folder:  # whichever the folder has
            wanted = [
                book for book in wanted if (folder / library.path(book).name).exists()
            ] or wanted
    for corpus in wanted:
        await _fetch_one(library, corpus, folder)
        show_progress("")
        click.echo(f"{corpus.name} is ready.")


async def _fetch_one(library: Library, corpus: Corpus, folder: Path | None) -> None:
    if folder is None or await library.is_ready(corpus):
        await library.read(corpus, show_progress)
        return
    path = folder / library.path(corpus).name
    if not path.exists():
        raise UserError(f"{folder} has no {path.name}, which is {corpus.title}.")
    library.keep(corpus, Material.read(path).data)
