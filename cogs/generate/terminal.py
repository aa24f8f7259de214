"""prattle generate. It is written out, so that it starts without discord.py."""

import sys
from typing import Any

import click

from bot.cli.terminal import Terminal, print_json, twin
from bot.cli.writing import run_data, show_writing
from bot.core.writing import Writing, generate_many
from bot.ngram import Run, Stop
from bot.ui.sentence import why_it_stopped


@twin("generate", "prompt any_model temperature sentences strategy method source seed explain")
@click.option("--word", type=click.IntRange(1), help="Explain this word, by number, in depth.")
@click.option("--count", type=click.IntRange(1), default=1, help="How many runs.")
async def generate(terminal: Terminal, word: int | None, count: int) -> None:
    """Write sentences. The first run is the one that Discord gives for the same seed."""

    def show(made: Run | Writing, seed: int, number: int) -> None:
        if isinstance(made, Writing):
            show_writing(terminal, made, word)
        elif terminal.as_json:
            print_json(run_data(made) | {"seed": seed, "run": number})
        else:
            print(terminal.pen.plain(made.text, sys.maxsize - 100))
            if made.stop is not Stop.END:
                print(why_it_stopped(terminal.options, made.stop), file=sys.stderr)

    is_bare = count > 1 or terminal.as_json
    detail: Any = "quotations" if terminal.explain or word else "text" if is_bare else "explanation"
    await generate_many(
        terminal.caller,
        terminal.options,
        terminal.seed,
        terminal.source,
        count,
        show,
        detail,
        (word or 0) - 1,
    )
