"""/score: a sentence as a chain of factors, under both models."""

import math
from collections.abc import Callable
from fractions import Fraction

from bot.ngram.scoring import Score
from bot.steering.options import TABLE_NAMES
from bot.text import END, START
from bot.ui import Button, Card, Pen, fraction, one_in, percent, plural
from bot.usecases.score import Scored

_FACTORS_SHOWN, _FACTORS_MULTIPLIED = 35, 8


def score_card(pen: Pen, scored: Scored) -> Card:
    lines = ["Each token's chance, given the one or two before it:", _table(pen, scored, _factor)]
    lines += [pen.bold("Multiply them"), *(_product(pen, *each) for each in scored.scores.items())]
    if not scored.scores[3].counts.all():
        lines += ["", pen.bold("Why zero?"), _why_zero(pen, scored.scores[3])]
    both = " · ".join(f"{TABLE_NAMES[n]} {bits:.2f}" for n, bits in scored.surprise.items())
    lines += ["", f"{pen.bold('Surprise:')} {both}"]
    lines.append(pen.small("In bits a character. The lower it is, the better the model guessed."))
    buttons = [Button("Smoothing", "smoothing", (scored.record,))] if scored.record else []
    return Card("How likely is it?", lines, buttons)


def smoothing_card(pen: Pen, scored: Scored) -> Card:
    lines = [
        "Smoothing takes a little from what the model has seen, and shares it with what it has "
        "not. Then nothing has a chance of 0:",
        _table(pen, scored, lambda score, place: percent(score.smoothed[place])),
        "Surprise comes from these chances. Each halving of a chance costs one bit, and a word "
        "that the model has never seen also costs 5 bits a letter.",
        pen.small("This way of smoothing is called Kneser-Ney."),
    ]
    buttons = [Button("Plain chances", "factors", (scored.record,))] if scored.record else []
    return Card("Smoothed chances", lines, buttons)


def _table(pen: Pen, scored: Scored, cell: Callable[[Score, int], str]) -> str:
    scores, trigram = scored.scores.values(), scored.scores[3]
    surprise, rows = trigram.most_surprising, [["token", "bigram", "trigram"]]
    marked = surprise if surprise < _FACTORS_SHOWN and trigram.probability < 1 else None
    for place, label in enumerate(pen.labels(trigram.tokens[:_FACTORS_SHOWN], 20)):
        if trigram.opens[place]:
            rows.append([*pen.labels([START]), "", ""])
        rows.append([label + " ◄" * (place == marked), *(cell(s, place) for s in scores)])
    more = len(trigram.tokens) - _FACTORS_SHOWN
    notes = [f"{plural(more, 'more token')} not shown"] * (more > 0)
    if marked is not None:
        notes.append("◄ is the trigram's least likely step")
    return "\n".join([pen.grid(rows), *map(pen.small, notes), ""])


def _factor(score: Score, place: int) -> str:
    return f"{score.counts[place]:.0f}/{score.totals[place]:.0f}" if score.counts[place] else "0"


def _product(pen: Pen, order: int, score: Score) -> str:
    if not score.counts.all():
        result = "0"
    elif len(score.tokens) > _FACTORS_SHOWN and score.log10_probability < -3:
        result = "about " + one_in(score.log10_probability).replace("1 in ", "1/")
    else:
        result = fraction(
            math.prod(
                map(Fraction, map(int, score.counts), map(int, score.totals)), start=Fraction(1)
            )
        )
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
