"""prattle predict, compare and score"""

from pathlib import Path

import click

from bot.cli import terminal as shared
from bot.cli.terminal import Terminal, argument, twin
from bot.errors import UserError
from bot.steering.options import TABLE_NAMES
from bot.ui.comparison import comparison_card
from bot.ui.prediction import prediction_card
from bot.ui.score import score_card, smoothing_card
from bot.usecases import compare as comparing
from bot.usecases.counting import Material
from bot.usecases.predict import start_predicting
from bot.usecases.score import score_file, score_sentence


@click.command()
@twin("context any_model temperature strategy source picture")
async def predict(terminal: Terminal) -> None:
    """Show what can follow a context. With none, show how sentences open."""
    prediction = await start_predicting(terminal.caller, terminal.options, terminal.source)
    data = {
        "context": prediction.context,
        "reason": prediction.reason,
        "total": prediction.total,
        "candidates": [each for each in prediction.candidates if not each.struck],
        "struck": [each.token for each in prediction.candidates if each.struck],
        "near_spellings": prediction.near_spellings,
    }
    terminal.show(prediction_card(terminal.pen, prediction), data)


@click.command()
@click.option("--by", type=click.Choice(["model", "temperature", "context"]), default="model")
@twin("prompt any_model temperature source seed")
async def compare(terminal: Terminal, by: str) -> None:
    """Bigram beside trigram, cold to boiling, or every length of context."""
    comparison = await comparing.compare(
        terminal.caller, terminal.options, by, terminal.seed, terminal.source
    )
    samples = {
        name: {"text": made.text, "stop": made.stop, "copied": made.copied, "seed": writing.seed}
        for name, writing in comparison.samples.items()
        for made in [writing.explanation]
    }
    tables = {TABLE_NAMES[order]: size for order, size in comparison.sizes.items()}
    terminal.show(
        comparison_card(terminal.pen, comparison),
        {"samples": samples, "tables": tables, "measured": comparison.measured},
    )


@click.command()
@argument("sentence", nargs=-1)
@click.option("--file", type=shared.FILE, help="Score a whole file instead.")
@click.option("--smoothed", is_flag=True, help="Show the smoothed chances.")
@twin("model source")
async def score(terminal: Terminal, sentence: str, file: Path | None, smoothed: bool) -> None:
    """The probability of a sentence, factor by factor. --model picks the one for --json."""
    if bool(sentence) == bool(file):
        raise UserError("Give either a sentence or --file.")
    if file:
        scored = await score_file(terminal.caller, Material.read(file), terminal.source)
    else:
        scored = await score_sentence(terminal.caller, sentence, terminal.source)
    chosen = scored.scores[terminal.options.order]
    data = {
        "probability": chosen.probability,
        "surprise": scored.surprise[terminal.options.order],
        "perplexity": chosen.perplexity,
        "log10_probability": chosen.log10_probability,  # null for zero
        "log10_smoothed": chosen.log10_smoothed,
        "tokens": len(chosen.tokens),
        "unknown": int((~chosen.known).sum()),
    }
    terminal.show((smoothing_card if smoothed else score_card)(terminal.pen, scored), data)
