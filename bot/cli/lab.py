"""prattle lab"""

from dataclasses import replace
from pathlib import Path

import click

from bot.cli import terminal as shared
from bot.cli.terminal import Terminal, twin
from bot.labs.beam import Search
from bot.steering.options import ORDERS
from bot.ui.drawing import print_pdf
from bot.ui.labs.beam import beam_card
from bot.ui.labs.booklet import booklet_card
from bot.ui.labs.collapse import collapse_card
from bot.ui.labs.similar import similar_card
from bot.usecases.generate import parse_options
from bot.usecases.labs import collapse_model, greedy_and_beam, plan_booklet, similar_words


@click.group()
def lab() -> None:
    """Experiments on how large models behave."""


@lab.command()
@click.argument("prompt", nargs=-1)
@click.option("--width", type=int, default=5, help="How many paths to keep at each step.")
@shared.model_option
@shared.source_option
@shared.picture_option
@twin()
async def beam(
    terminal: Terminal,
    prompt: tuple[str, ...],
    width: int,
    model: str,
    source: str,
    picture: Path | None,
) -> None:
    """Look ahead for the likeliest sentence."""
    options = parse_options(" ".join(prompt), model)
    greedy, wide = await greedy_and_beam(terminal.caller, options, width, source)
    terminal.show(
        beam_card(terminal.pen, greedy, wide), _best(wide) | {"greedy": _best(greedy)}, picture
    )


@lab.command()
@click.option("--generations", type=int, default=8)
@shared.model_option
@shared.temperature_option
@shared.source_option
@shared.seed_option
@shared.picture_option
@twin()
async def collapse(
    terminal: Terminal,
    generations: int,
    model: str,
    temperature: str,
    source: str,
    seed: int | None,
    picture: Path | None,
) -> None:
    """Train a scratch model on its own output, again and again."""
    options = parse_options("", model, temperature)
    result, seed = await collapse_model(terminal.caller, options, generations, seed, source)
    terminal.show(collapse_card(terminal.pen, result, seed), result, picture)


@lab.command()
@click.argument("word", default="")
@shared.source_option
@twin()
async def similar(terminal: Terminal, word: str, source: str) -> None:
    """Find words that keep the same company."""
    word, found = await similar_words(terminal.caller, word, source)
    terminal.show(similar_card(terminal.pen, word, found), {"word": word, "similar": found})


@lab.command()
@shared.model_option
@click.option("--pages", type=int, help="Cut a long text to fit this many pages.")
@click.option("--output", type=shared.OUTPUT, default="booklet.pdf")
@shared.force_option
@shared.source_option
@twin()
async def booklet(
    terminal: Terminal, model: str, pages: int | None, output: Path, force: bool, source: str
) -> None:
    """Write the model as a PDF that runs on dice."""
    planned = await plan_booklet(terminal.caller, ORDERS[model], pages, source)
    card = booklet_card(terminal.pen, planned)
    assert card.document
    shared.save({output: print_pdf(card.document.template, card.document.data)}, force)
    terminal.show(
        replace(card, title=f"Wrote {output}"), {"file": str(output), "pages": planned.pages}
    )


def _best(search: Search) -> dict[str, object]:
    best = search.best
    return {"text": best.text, "probability": float(best.probability), "finished": best.is_finished}
