"""A question, before and after its options are shuffled."""

from dataclasses import dataclass
from typing import NamedTuple


class Asked(NamedTuple):
    given: list[str]
    ask: str
    right: str
    wrong: list[str]
    working: str


@dataclass(frozen=True)
class Question:
    idea: str
    given: list[str]  # passages or counts
    ask: str
    options: list[str]
    answer: int
    working: str
    stand_in: str = ""  # the text that was used, if the channel's had nothing that suits
