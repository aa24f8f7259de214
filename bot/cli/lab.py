"""prattle lab"""

from dataclasses import replace
from pathlib import Path

import click

from bot.cli import terminal as shared
from bot.cli.terminal import Terminal, argument, twin
from bot.labs.beam import Search
from bot.ui.drawing import print_pdf
from bot.ui.labs.beam import beam_card
from bot.ui.labs.bias import bias_card
from bot.ui.labs.booklet import booklet_card
from bot.ui.labs.collapse import collapse_card
from bot.ui.labs.facts import facts_card
from bot.ui.labs.memory import memory_card
from bot.ui.labs.similar import similar_card
from bot.ui.labs.transformer import PAGES, transformer_card
from bot.usecases.labs import (
    collapse_model,
    compare_contexts,
    greedy_and_beam,
    learn_from_prompt,
    made_up_facts,
    plan_booklet,
    similar_words,
)
from bot.usecases.transformer import ask_transformer


@click.group()
def lab() -> None:
    """Experiments on how large models behave."""


@lab.command()
@click.option("--width", type=int, default=5, help="How many paths to keep at each step.")
@twin("prompt model source picture")
async def beam(terminal: Terminal, width: int) -> None:
    """Look ahead for the likeliest sentence."""
    greedy, wide = await greedy_and_beam(terminal.caller, terminal.options, width, terminal.source)
    terminal.show(beam_card(terminal.pen, greedy, wide), _best(wide) | {"greedy": _best(greedy)})


@lab.command()
@click.option("--generations", type=int, default=8)
@twin("model temperature source seed picture")
async def collapse(terminal: Terminal, generations: int) -> None:
    """Train a scratch model on its own output, again and again."""
    result, seed = await collapse_model(
        terminal.caller, terminal.options, generations, terminal.seed, terminal.source
    )
    terminal.show(collapse_card(terminal.pen, result, seed), result)


@lab.command()
@argument("word")
@twin("source")
async def similar(terminal: Terminal, word: str) -> None:
    """Find words that keep the same company."""
    word, found = await similar_words(terminal.caller, word, terminal.source)
    terminal.show(similar_card(terminal.pen, word, found), {"word": word, "similar": found})


@lab.command()
@click.option("--pages", type=int, help="Cut a long text to fit this many pages.")
@click.option("--output", type=shared.OUTPUT, default="booklet.pdf")
@twin("model force source")
async def booklet(terminal: Terminal, pages: int | None, output: Path) -> None:
    """Write the model as a PDF that runs on dice."""
    planned = await plan_booklet(terminal.caller, terminal.options.order, pages, terminal.source)
    card = booklet_card(terminal.pen, planned)
    assert card.document
    shared.save({output: print_pdf(card.document.template, card.document.data)}, terminal.force)
    terminal.show(
        replace(card, title=f"Wrote {output}"), {"file": str(output), "pages": planned.pages}
    )


@lab.command()
@click.option("--page", type=click.Choice(list(PAGES)), default="next")
@twin("prompt temperature picture")
async def transformer(terminal: Terminal, page: str) -> None:
    """Put the trigram beside a real transformer. The first run downloads it."""
    options = terminal.options
    both = await ask_transformer(terminal.caller, options.prompt, options.temperature, page)
    candidates = [{"token": token, "probability": p} for token, p in both.reading.candidates]
    data = {"tokens": both.reading.tokens, "candidates": candidates, "windows": both.windows}
    terminal.show(transformer_card(terminal.pen, both, page), data)


@lab.command()
@twin("any_model seed picture")
async def facts(terminal: Terminal) -> None:
    """See why models make things up."""
    found, seed = await made_up_facts(terminal.caller, terminal.options.order, terminal.seed)
    terminal.show(facts_card(terminal.pen, found, seed), found)


@lab.command()
@argument("first")
@argument("second")
@twin("source picture")
async def bias(terminal: Terminal, first: str, second: str) -> None:
    """Compare what follows two contexts."""
    found = await compare_contexts(terminal.caller, first, second, terminal.source)
    terminal.show(bias_card(terminal.pen, found), found)


@lab.command()
@twin("prompt source picture")
async def memory(terminal: Terminal) -> None:
    """Let the model learn from the prompt."""
    found = await learn_from_prompt(terminal.caller, terminal.options.prompt, terminal.source)
    terminal.show(memory_card(terminal.pen, found), found)


def _best(search: Search) -> dict[str, object]:
    best = search.best
    return {"text": best.text, "probability": float(best.probability), "finished": best.is_finished}
