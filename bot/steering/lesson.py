"""The paper exercise: buckets labelled with a context, no <s> and no backing off.

>>> from bot.ngram.counting import model_of
>>> model = model_of("See Spot run. See Spot jump.")
>>> [step.token for step in pick_bucket(model, 3, ("spot", "sleeps"), Random(1))]
['//', 'spot', 'jump']
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from bot.ngram import Choices, Model, Ngram, Origin, Predictor, Step
from bot.text import START

BREAK = "//"


class WithoutBackOff(NamedTuple):
    predictor: Predictor

    def choices(self, history: Ngram) -> Iterator[Choices]:
        return islice(self.predictor.choices(history), 1)


def pick_bucket(model: Model, order: int, history: Ngram, dice: Random) -> list[Step] | None:
    """The steps that lead to a bucket: none if the history is at one, and None at a dead end."""
    context = history[1 - order :]
    is_whole = len(context) == order - 1
    if is_whole and model.row(context).total:
        return []
    label = (
        _label_from(model, order, context[0], dice) if context else _first_label(model, order, dice)
    )
    if not label:
        return None
    steps = []
    # A one-word prompt is the start of its bucket's label.
    for token in (BREAK, *label) if is_whole else label[len(context) :]:
        origin = Origin.BREAK if token == BREAK else Origin.BUCKET
        steps.append(Step(history, token, origin=origin))
        history = (*history, token)
    return steps


def _label_from(model: Model, order: int, first_word: str, dice: Random) -> Ngram:
    """Any bucket whose label begins with this word, each equally likely."""
    pairs = sorted((first_word, second) for second in model.row((first_word,)).tokens)
    labels = [pair for pair in pairs if order == 3 and model.row(pair).total]
    return labels[int(dice.random() * len(labels))] if labels else ()


def _first_label(model: Model, order: int, dice: Random) -> Ngram:
    from bot.ngram.tables import word_label  # NumPy is slow to load

    # A text like "Hi." has no bucket without punctuation, but must still answer.
    opening = model.row((START,)).tokens[0]
    return word_label(model, order, dice) or (opening, model.row((START, opening)).tokens[0])
