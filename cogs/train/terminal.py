"""prattle train. It is written out, so that it starts without discord.py."""

from dataclasses import replace
from pathlib import Path

import click

from bot.cli.terminal import FILE, NAME, PASSAGE, Terminal, twin
from bot.core.counting import Material
from cogs.train import training
from cogs.train.card import training_card


@twin("train", changes=True)
@click.argument("files", nargs=-1, type=FILE)
@click.option("--file", "more_files", multiple=True, type=FILE, help="The same as FILES.")
@click.option("--text", multiple=True, type=PASSAGE, help="Some text to learn from.")
@click.option("--story", is_flag=True, help="It is a story, though it sounds like a cry for help.")
@click.option("--corpus", multiple=True, type=NAME, help="A name from `prattle corpora list`.")
async def train(
    terminal: Terminal,
    files: tuple[Path, ...],
    more_files: tuple[Path, ...],
    text: tuple[str, ...],
    corpus: tuple[str, ...],
) -> None:
    """Add files, text or a corpus to a model."""
    materials = [*map(Material.read, files + more_files), *map(Material.typed, text)]
    result = await training.train(terminal.caller, materials, corpus)
    sources = [
        {"title": each.title, "source": each.source, "added": each.source is not None}
        | {"tokens": each.text.tokens, "sentences": each.text.sentences}
        | {"skipped": each.text.left_out}
        for each in result.added
    ]
    data = {"sources": sources, "new_words": result.new_words, "sample": result.sample}
    data |= {"bigrams": result.rows[0], "trigrams": result.rows[1]}
    terminal.show(replace(training_card(terminal.pen, result), data=data))
