import asyncio
import gc
import os
import platform
import sqlite3
from importlib.metadata import version
from pathlib import Path

import click

from benchmarks import a_class, against_peers, changes, memory, on_the_wire
from benchmarks.measuring import Books
from bot.config import load_settings

PARTS = {
    "lessons": a_class.lessons,
    "large": a_class.large_models,
    "peers": against_peers.run,
    "changes": changes.run,
    "memory": memory.run,
    "crowd": on_the_wire.crowd,
    "transformer": on_the_wire.transformer,
    "commands": on_the_wire.every_command,
    "formats": on_the_wire.formats,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--books", "folder", type=Path, help="A folder of files such as pg1342.txt.")
def main(parts, folder):
    """Print the tables behind docs/speed.md, or only some PARTS of them."""
    books = Books((folder or load_settings().books_path).absolute())
    if not all(path.exists() for path in [*books.six, books.path("sherlock-holmes")]):
        raise click.UsageError("Get the books first: prattle corpora fetch austen sherlock-holmes")
    libraries = ", ".join(
        f"{name} {version(name)}" for name in ("numpy", "markovify", "rustling", "nltk")
    )
    machine = f"{os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"{machine}, SQLite {sqlite3.sqlite_version}, {libraries}.")
    gc.freeze()  # as the bot does, so that nobody pays to scan the imported libraries
    for part in parts or PARTS:
        asyncio.run(PARTS[part](books))


if __name__ == "__main__":
    main()
