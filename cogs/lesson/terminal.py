"""prattle lesson pack"""

from dataclasses import replace
from pathlib import Path

import click

from bot.chat.features import declared_commands
from bot.cli.terminal import Terminal, argument, save_files, twin
from cogs.lesson.pack import pack_card


@twin("lesson pack", "force")
@argument("lesson", type=click.IntRange(1, 99), required=True)
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), default=".")
async def pack(terminal: Terminal, lesson: int, output: Path) -> None:
    """Write a lesson's slides, worksheet and key to a folder, as three PDFs."""
    card = await pack_card(terminal, lesson, declared_commands())
    files = {output / file.name: file.data for file in card.files}
    save_files(files, terminal.force)
    written = [*map(str, files)]
    terminal.show(replace(card, lines=[*card.lines, *written], data={"files": written}))
