"""Everything that decides what a run writes, apart from the model and the dice."""

from dataclasses import dataclass

from bot.errors import UserError
from bot.predictors import NamedPredictor, registered
from bot.steering.strategies import Strategy, parse_strategy

STORED_MODELS = ("trigram", "bigram")  # those with a whole table, as on paper
METHODS = ("sentence", "lesson")
MOST_SENTENCES = 10
LONGEST_PROMPT = 500


@dataclass(frozen=True)
class Options:
    prompt: str = ""
    model: str = "trigram"
    temperature: float = 1.0
    sentences: int = 1
    method: str = "sentence"
    strategy: str = ""
    length: int = 100  # the most tokens in one sentence

    def __post_init__(self) -> None:
        check_length("prompt", self.prompt)
        if self.method == "lesson" and self.model not in STORED_MODELS:
            raise UserError("The lesson method's buckets are for the bigram and the trigram.")
        if not 1 <= self.sentences <= MOST_SENTENCES:
            raise UserError(f"Ask for 1 to {MOST_SENTENCES} sentences.")

    @property
    def predictor(self) -> NamedPredictor:
        return registered()[self.model]

    @property
    def rule(self) -> Strategy:
        return parse_strategy(self.strategy)


def check_length(what: str, text: str) -> None:
    if len(text) > LONGEST_PROMPT:
        raise UserError(
            f"That {what} has {len(text):,} characters, and the limit is {LONGEST_PROMPT}. "
            "Try a shorter one."
        )
