"""The plain n-gram models, with the two that the lessons use first."""

from functools import partial

from bot.ngram import TABLE_NAMES, BackOff
from bot.predictors import NamedPredictor

PREDICTORS = [
    NamedPredictor(TABLE_NAMES[order], order - 1, partial(BackOff, order=order))
    for order in dict.fromkeys([3, 2, *TABLE_NAMES])
]
