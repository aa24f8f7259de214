"""/score: a sentence as a chain of factors, under both models."""

import math

from bot.ngram.scoring import Score
from bot.steering.options import TABLE_NAMES
from bot.text import END, START, ends_sentence
from bot.ui import Card, Pen, one_in, percent

_FACTORS_SHOWN, _FACTORS_MULTIPLIED = 35, 12


def score_card(pen: Pen, scores: dict[int, Score]) -> Card:
    tokens, surprise = scores[3].tokens, scores[3].most_surprising
    labels = pen.labels(tokens[:_FACTORS_SHOWN], 20)
    rows = [["token", "bigram", "trigram"]]
    for place, label in enumerate(labels):
        if scores[3].opens[place]:
            rows.append([*pen.labels([START]), "", ""])
        rows.append(
            [label + " ◄" * (place == surprise), *(_factor(s, place) for s in scores.values())]
        )
        is_last = place + 1 == len(tokens) or scores[3].opens[place + 1]
        if is_last and tokens[place] != END and ends_sentence(tokens[place]):
            rows.append([*pen.labels([END]), "1", "1"])
    lines = ["Each token's chance, given the one or two before it:", pen.grid(rows)]
    if len(tokens) > _FACTORS_SHOWN:
        lines.append(f"The other {len(tokens) - _FACTORS_SHOWN:,} factors are in the totals too.")
    lines += [f"◄ Most surprising: {pen.bold(pen.phrase(tokens[surprise : surprise + 1]))}", ""]
    for order, score in scores.items():
        lines += _total(pen, TABLE_NAMES[order].title(), score)
    if math.isinf(scores[3].log10_probability):
        lines += ["", pen.bold("Why zero?"), _why_zero(pen, scores[3])]
    lines.append(
        pen.small(
            "Smoothing (Kneser-Ney) takes a little from what was seen and shares it with what was "
            "not. Perplexity is how many equal choices it feels like at each step: lower is better."
        )
    )
    return Card("How likely is it?", lines)


def _factor(score: Score, place: int) -> str:
    if count := score.counts[place]:
        return f"{count:.0f}/{score.totals[place]:.0f}"
    return f"0 ({percent(score.smoothed[place])})"


def _total(pen: Pen, name: str, score: Score) -> list[str]:
    result = one_in(score.log10_probability)
    if score.probability >= 0.001:
        result += f" ({percent(score.probability)})"
    if score.probability and len(score.tokens) <= _FACTORS_MULTIPLIED:
        chain = " × ".join(_factor(score, place) for place in range(len(score.tokens)))
        result = f"{chain} = {result}"
    smoothed = f"Smoothed: {one_in(score.log10_smoothed)}"
    if score.perplexity:
        smoothed += f" · perplexity {score.perplexity:,.1f}"
    return [f"{pen.bold(f'{name}:')} {result}", smoothed]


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
    return (
        f"{cause} That factor is 0, and one 0 makes the whole product 0, however good the rest is. "
        "The smoothed chance is in brackets beside it."
    )
