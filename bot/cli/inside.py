"""prattle predict, compare and score"""

from pathlib import Path

import click

from bot.cli import terminal as shared
from bot.cli.files import read_file
from bot.cli.terminal import Terminal, twin
from bot.errors import UserError
from bot.steering.options import ORDERS, TABLE_NAMES
from bot.ui.comparison import comparison_card
from bot.ui.prediction import prediction_card
from bot.ui.score import score_card
from bot.usecases import compare as comparing
from bot.usecases.generate import parse_options
from bot.usecases.predict import start_predicting
from bot.usecases.score import score_file, score_sentence


@click.command()
@click.argument("context", nargs=-1)
@shared.model_option
@shared.temperature_option
@shared.strategy_option
@shared.source_option
@shared.picture_option
@twin()
async def predict(
    terminal: Terminal,
    context: tuple[str, ...],
    model: str,
    temperature: str,
    strategy: str,
    source: str,
    picture: Path | None,
) -> None:
    """Show what can follow a context. With none, show how sentences open."""
    options = parse_options(" ".join(context), model, temperature, strategy)
    prediction = await start_predicting(terminal.caller, options, source)
    data = {
        "context": prediction.context,
        "reason": prediction.reason,
        "total": prediction.total,
        "candidates": [each for each in prediction.candidates if not each.struck],
        "struck": [each.token for each in prediction.candidates if each.struck],
        "near_spellings": prediction.near_spellings,
    }
    terminal.show(prediction_card(terminal.pen, prediction), data, picture)


@click.command()
@click.argument("prompt", nargs=-1)
@click.option("--by", type=click.Choice(["model", "temperature"]), default="model")
@shared.model_option
@shared.temperature_option
@shared.source_option
@shared.seed_option
@twin()
async def compare(
    terminal: Terminal,
    prompt: tuple[str, ...],
    by: str,
    model: str,
    temperature: str,
    source: str,
    seed: int | None,
) -> None:
    """Bigram beside trigram, or cold to boiling."""
    options = parse_options(" ".join(prompt), model, temperature)
    comparison = await comparing.compare(terminal.caller, options, by, seed, source)
    samples = {
        name: {"text": made.text, "stop": made.stop, "copied": made.copied, "seed": writing.seed}
        for name, writing in comparison.samples.items()
        for made in [writing.explanation]
    }
    tables = {TABLE_NAMES[order]: size for order, size in comparison.sizes.items()}
    terminal.show(comparison_card(terminal.pen, comparison), {"samples": samples, "tables": tables})


@click.command()
@click.argument("sentence", nargs=-1)
@click.option("--file", type=shared.FILE, help="Score a whole file instead.")
@shared.model_option
@shared.source_option
@twin()
async def score(
    terminal: Terminal, sentence: tuple[str, ...], file: Path | None, model: str, source: str
) -> None:
    """The probability of a sentence, factor by factor. --model picks the one for --json."""
    if bool(sentence) == bool(file):
        raise UserError("Give either a sentence or --file.")
    if file:
        scores = await score_file(terminal.caller, read_file(file), source)
    else:
        scores = await score_sentence(terminal.caller, " ".join(sentence), source)
    chosen = scores[ORDERS[model]]
    data = {
        "probability": chosen.probability,
        "perplexity": chosen.perplexity,
        "log10_probability": chosen.log10_probability,  # null for zero
        "log10_smoothed": chosen.log10_smoothed,
        "tokens": len(chosen.tokens),
        "unknown": int((~chosen.known).sum()),
    }
    terminal.show(score_card(terminal.pen, scores), data)
