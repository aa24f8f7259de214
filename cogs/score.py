"""/score: a sentence as a chain of factors, under both models."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from random import Random

import click
from discord.ext import commands

from bot.chat import (
    Asker,
    Name,
    Visit,
    action,
    slash,
)
from bot.cli.terminal import FILE, Terminal, argument, twin
from bot.core import Caller, load, pinned, save, with_model
from bot.core.adding import count
from bot.core.counting import Material
from bot.core.scoring import Scored, Yardstick, score_text
from bot.errors import UserError
from bot.ngram import ORDERS, TABLE_NAMES, Model
from bot.ngram.scoring import Score
from bot.steering.options import check_length
from bot.text import END, START, is_word, well_formed, write
from bot.ui import Button, Card, Pen, about_one_over, fraction, percent, plural

_FACTORS_SHOWN, _FACTORS_MULTIPLIED = 35, 8


@dataclass(frozen=True)
class Scoring:
    sentence: str
    source: str


def score_with_a_scale(model: Model, sentence: str) -> Scored:
    return replace(
        score_text(model, sentence), yardsticks=model.cached(Yardstick, lambda: _yardsticks(model))
    )


def _yardsticks(model: Model) -> tuple[Yardstick, ...]:
    """A plain sentence from the longest source, and the same words in another order."""
    stream, dice = (
        max((each.stream for each in model.sources), key=lambda s: len(s.tokens)),
        Random(1),
    )
    spans = (stream.sentence_around(dice.choice(stream.opening_positions)) for _ in range(100))
    drawn = [stream.read(span.start, min(span.stop, span.start + 20)) for span in spans]
    *words, stop = min(drawn, key=lambda s: abs(len(s) - 8) + 9 * (not all(map(is_word, s[:-1]))))
    shuffles = (dice.sample(words, len(words)) for _ in range(5))
    versions = {"From the text": words, "Shuffled": next((s for s in shuffles if s != words), [])}
    texts = {
        name: write([*map(model.spell, [*each, stop])]) for name, each in versions.items() if each
    }
    return tuple(Yardstick(name, t, score_text(model, t).surprise[3]) for name, t in texts.items())


async def score_sentence(caller: Caller, sentence: str, source: str) -> Scored:
    check_length("sentence", sentence)
    sentence = well_formed(sentence)
    scored, source = await with_model(
        caller, source, lambda model: (score_with_a_scale(model, sentence), pinned(model, source))
    )
    return replace(scored, record=await save(caller, Scoring(sentence, source), prompt=sentence))


async def score_again(caller: Caller, record: int) -> Scored:
    asked, _ = await load(caller, record, Scoring)
    return replace(
        await with_model(caller, asked.source, score_with_a_scale, asked.sentence), record=record
    )


async def score_file(caller: Caller, material: Material, source: str) -> Scored:
    return await with_model(caller, source, score_text, (await count(caller, material)).body)


def score_card(pen: Pen, scored: Scored) -> Card:
    lines = ["Each token's chance, given the one or two before it:", _plain_table(pen, scored)]
    lines += [pen.bold("Multiply them"), *(_product(pen, *each) for each in scored.scores.items())]
    if not scored.scores[3].counts.all():
        lines += ["", pen.bold("Why zero?"), _why_zero(pen, scored.scores[3])]
    lines += ["", *_surprise_lines(pen, scored)]
    buttons = [Button("Smoothing", "smoothing", (scored.record,))] if scored.record else []
    return Card("How likely is it?", lines, buttons)


def smoothing_card(pen: Pen, scored: Scored) -> Card:
    least_likely = int(scored.scores[3].smoothed.argmin())
    both = " · ".join(f"{TABLE_NAMES[n]} {bits:.2f}" for n, bits in scored.surprise.items())
    lines = [
        "Smoothing takes a little from what the model has seen, and shares it with what it has "
        "not. Then nothing has a chance of 0:",
        _table(pen, scored, lambda score, place: percent(score.smoothed[place]), least_likely),
        f"{pen.bold('Surprise:')} {both}",
        "It comes from these chances. Each halving of a chance costs one bit, and a word that the "
        "model has never seen also costs 5 bits a letter. The total is shared over the characters.",
        pen.small("This way of smoothing is called Kneser-Ney."),
    ]
    buttons = [Button("Plain chances", "factors", (scored.record,))] if scored.record else []
    return Card("Smoothed chances", lines, buttons)


def _surprise_lines(pen: Pen, scored: Scored) -> list[str]:
    trigram = scored.scores[3]
    scale = [Yardstick("Yours", "", scored.surprise[3]), *scored.yardsticks]
    lines = [pen.bold("How surprised was the trigram?"), "Lower means that it guessed better."]
    for name, text, surprise in sorted(scale, key=lambda each: each.surprise):
        what = f"{name}: “{pen.text(text, 150)}”" if text else pen.bold(name)
        lines.append(f"{pen.fixed(f'{surprise:.2f}')} {what}")
    costliest = (at for at in (-trigram.bits).argsort(kind="stable") if not trigram.known[at])
    labels = pen.words(trigram.tokens[:_FACTORS_SHOWN])
    unknown = [labels[at] for at in costliest if at < len(labels) and is_word(trigram.tokens[at])]
    if named := [f"“{word}”" for word in dict.fromkeys(unknown)][:3]:
        lines.append(f"Words that it has never seen surprised it: {', '.join(named)}.")
    smoothed = "For this score, a 0 becomes a tiny chance. That is called smoothing."
    return [*lines, pen.small(smoothed)]


def _plain_table(pen: Pen, scored: Scored) -> str:
    trigram = scored.scores[3]
    if not trigram.counts.all():
        return _table(pen, scored, _factor, int(trigram.counts.argmin()), "first 0")
    return _table(
        pen, scored, _factor, trigram.most_surprising if trigram.probability < 1 else None
    )


def _table(
    pen: Pen,
    scored: Scored,
    cell: Callable[[Score, int], str],
    place_to_mark: int | None,
    what: str = "least likely step",
) -> str:
    scores, trigram = scored.scores.values(), scored.scores[3]
    rows = [["token", "bigram", "trigram"]]
    marked = place_to_mark if place_to_mark in range(_FACTORS_SHOWN) else None
    for place, label in enumerate(pen.labels(trigram.tokens[:_FACTORS_SHOWN], 20)):
        if trigram.opens[place]:
            rows.append([*pen.labels([START]), "", ""])
        rows.append([label + " ◄" * (place == marked), *(cell(s, place) for s in scores)])
    more = len(trigram.tokens) - _FACTORS_SHOWN
    notes = [f"{plural(more, 'more token')} not shown"] * (more > 0)
    if marked is not None:
        notes.append(f"◄ is the trigram's {what}")
    return "\n".join([pen.grid(rows), *map(pen.small, notes), ""])


def _factor(score: Score, place: int) -> str:
    return f"{score.counts[place]:.0f}/{score.totals[place]:.0f}" if score.counts[place] else "0"


def _product(pen: Pen, order: int, score: Score) -> str:
    if not score.counts.all():
        result = "0"
    elif len(score.tokens) > _FACTORS_SHOWN and score.log10_probability < -3:
        result = about_one_over(score.log10_probability)
    else:
        factors = map(Fraction, map(int, score.counts), map(int, score.totals))
        result = fraction(math.prod(factors, start=Fraction(1)))
    if len(score.tokens) <= _FACTORS_MULTIPLIED:
        result = f"{' × '.join(_factor(score, at) for at in range(len(score.tokens)))} = {result}"
    return f"{pen.bold(TABLE_NAMES[order].title() + ':')} {result}"


def _why_zero(pen: Pen, score: Score) -> str:
    place = int(score.counts.argmin())
    token = score.tokens[place]
    step = score.tokens[place : place + 1]
    for before in (place, place - 1):
        step.insert(0, START if score.opens[before] else score.tokens[before - 1])
        if step[0] == START:
            break
    if token == END:
        cause = f"No sentence has broken off without a full stop after “{pen.phrase(step[:-1])}”."
    else:
        unseen = pen.phrase(step if score.known[place] else [token])
        cause = f"The model has never seen “{unseen}”."
    return f"{cause} One 0 makes the whole product 0."


class Scorer(commands.Cog):
    @slash(
        "The probability of a sentence, factor by factor",
        sentence="The sentence to score, with its full stop",
    )
    async def score(self, asker: Asker, sentence: str, source: Name = "") -> Card:
        return score_card(asker.pen, await score_sentence(asker.caller, sentence, source))


@action("smoothing")
async def smoothing(visit: Visit, record: int) -> Card:
    return smoothing_card(visit.pen, await score_again(visit.caller, record))


@action("factors")
async def factors(visit: Visit, record: int) -> Card:
    return score_card(visit.pen, await score_again(visit.caller, record))


@twin("score", "model source")
@argument("sentence", nargs=-1)
@click.option("--file", type=FILE, help="Score a whole file instead.")
@click.option("--smoothed", is_flag=True, help="Show the smoothed chances.")
async def score_twin(terminal: Terminal, sentence: str, file: Path | None, smoothed: bool) -> None:
    """The probability of a sentence, factor by factor. --model picks the one for --json."""
    if bool(sentence) == bool(file):
        raise UserError("Give either a sentence or --file.")
    if file:
        scored = await score_file(terminal.caller, Material.read(file), terminal.source)
    else:
        scored = await score_sentence(terminal.caller, sentence, terminal.source)
    chosen = scored.scores[ORDERS[terminal.options.model]]
    data = {
        "probability": chosen.probability,
        "surprise": scored.surprise[ORDERS[terminal.options.model]],
        "perplexity": chosen.perplexity,
        "log10_probability": chosen.log10_probability,  # null for zero
        "log10_smoothed": chosen.log10_smoothed,
        "tokens": len(chosen.tokens),
        "unknown": int((~chosen.known).sum()),
    }
    card = (smoothing_card if smoothed else score_card)(terminal.pen, scored)
    terminal.show(replace(card, data=data))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Scorer())
