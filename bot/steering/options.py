"""Everything that decides what a run writes, apart from the model and the dice."""

from dataclasses import dataclass

from bot.errors import UserError

ORDERS = {"unigram": 1, "bigram": 2, "trigram": 3, "4-gram": 4, "5-gram": 5, "6-gram": 6}
TABLE_NAMES = {order: name for name, order in ORDERS.items()}
METHODS = ("sentence", "lesson")
MOST_SENTENCES = 10
LONGEST_PROMPT = 500


@dataclass(frozen=True)
class Options:
    prompt: str = ""
    order: int = 3
    temperature: float = 1.0
    sentences: int = 1
    method: str = "sentence"
    strategy: str = ""
    length: int = 100  # the most tokens in one sentence

    def __post_init__(self) -> None:
        check_length("prompt", self.prompt)
        if self.method == "lesson" and self.order not in (2, 3):
            raise UserError("The lesson method's buckets are for the bigram and the trigram.")
        if not 1 <= self.sentences <= MOST_SENTENCES:
            raise UserError(f"Ask for 1 to {MOST_SENTENCES} sentences.")

    @property
    def is_guided(self) -> bool:
        """Does its strategy change the counts? "short" only picks among whole sentences."""
        return self.strategy not in ("", "short")


def check_length(what: str, text: str) -> None:
    if len(text) > LONGEST_PROMPT:
        raise UserError(
            f"That {what} has {len(text):,} characters, and the limit is {LONGEST_PROMPT}. "
            "Try a shorter one."
        )
