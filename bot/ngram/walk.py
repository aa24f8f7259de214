"""Writing is a walk: look at the last words, roll for the next one, and repeat.

Nothing is retried or ranked, so a thousand walks show the stated chances.

>>> from bot.ngram.counting import model_of
>>> from bot.ngram.predictor import BackOff
>>> steps = walk(BackOff(model_of("Old men run."), 3), ("men",), 1, Random(1))
>>> next(steps).token, next(steps).token
('run', '.')
"""

from collections.abc import Iterator
from enum import StrEnum
from random import Random
from typing import NamedTuple

from msgspec import Struct

from bot.ngram.predictor import Choices, Predictor
from bot.ngram.row import Ngram
from bot.ngram.sampling import Roll, roll
from bot.text import START


class Origin(StrEnum):
    """Where a word came from."""

    ROLLED = "rolled"
    PROMPT = "prompt"
    BUCKET = "bucket"  # the label of a bucket that the lesson method picked
    BREAK = "break"
    BACKWARDS = "backwards"  # only in replies that 0.1.0 saved: rolled on the words after it


class Step(Struct, frozen=True, gc=False):
    history: Ngram  # the tokens before it
    token: str
    choices: Choices | None = None
    roll: Roll | None = None
    origin: Origin = Origin.ROLLED
    typed: str = ""  # a prompt's own spelling of it

    @property
    def next_history(self) -> Ngram:
        opens = self.choices is not None and self.choices.context == (START,)
        return (START, self.token) if opens else (*self.history, self.token)


class Stop(StrEnum):
    END = "end"
    LOOP = "loop"
    LENGTH = "length"
    DEAD_END = "dead-end"


class Run(NamedTuple):
    text: str
    stop: Stop
    steps: list[Step]
    spellings: list[str]
    tries: int = 1


def walk(predictor: Predictor, history: Ngram, temperature: float, dice: Random) -> Iterator[Step]:
    """It goes on for as long as anything can come next. The caller says when to stop."""
    while choices := next(predictor.choices(history), None):
        row, counts = choices.row, choices.counts
        rolled = roll(counts, temperature, dice, row.edges if counts is row.counts else ())
        step = Step(history, row.tokens[rolled.place], choices, rolled)
        yield step
        history = step.next_history
