"""Questions about ideas, from concepts.toml. Any option is right a quarter of the time."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from cogs.lesson.quiz.asked import Asked
from cogs.lesson.quiz.drawing import Draw


class Statement(Struct, frozen=True):
    says: str
    why: str


class Case(Struct, frozen=True):
    given: str
    ask: str
    right: str
    why: str


class Concept(Struct, frozen=True):
    """Either statements about one scene, or cases that share their options."""

    given: str = ""
    true: list[Statement] = []
    false: list[Statement] = []
    options: list[str] = []
    cases: list[Case] = []

    def __call__(self, draw: Draw) -> Asked:
        if self.cases:
            [case] = _unused(draw, self.cases, 1)
            return Asked([case.given], case.ask, case.right, self.options, case.why)
        odd_ones, others, ask = draw.dice.choice(
            [
                (self.true, self.false, "Which of these is true?"),
                (self.false, self.true, "Which of these is NOT true?"),
            ]
        )
        [right], wrong = _unused(draw, odd_ones, 1), _unused(draw, others, 3)
        return Asked([self.given], ask, right.says, [each.says for each in wrong], right.why)


T = TypeVar("T", Statement, Case)


def _unused(draw: Draw, items: Sequence[T], count: int) -> list[T]:
    """One that came up earlier in the quiz would give its answer away."""
    shuffled = draw.dice.sample(items, len(items))
    picked = sorted(shuffled, key=lambda each: each.why in draw.explained)[:count]
    draw.explained.update(each.why for each in picked)
    return picked


CONCEPTS = msgspec.toml.decode(
    Path(__file__).with_suffix(".toml").read_bytes(), type=dict[str, Concept]
)
