"""A text's probability under the bigram and the trigram."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.ngram import Model
from bot.ngram.scoring import Score, score
from bot.steering.typed import as_known
from bot.text.numbering import number_tokens


class Yardstick(NamedTuple):
    """Another text's surprise, which gives a score its scale."""

    name: str
    text: str
    surprise: float


@dataclass(frozen=True)
class Scored:
    scores: dict[int, Score]
    surprise: dict[int, float]
    record: int | None = None
    yardsticks: tuple[Yardstick, ...] = ()


def score_text(model: Model, text: str) -> Scored:
    numbered, characters = number_tokens(as_known(model, text)), len(" ".join(text.split()))
    scores = {order: score(model, numbered, order) for order in (2, 3)}
    return Scored(scores, {order: each.surprise(characters) for order, each in scores.items()})
