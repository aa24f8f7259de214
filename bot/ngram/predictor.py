"""The one interface. Whatever can say what comes next can be walked, heated and explained.

>>> from bot.ngram.counting import model_of
>>> trigram = BackOff(model_of("Red fox hides. Blue hen clucks."), order=3)
>>> best = next(trigram.choices(("red", "hen")))
>>> best.context, best.reason.value, best.row.tokens
(('hen',), 'unseen pair', ('clucks',))
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from msgspec import Struct

from bot.ngram.model import Model
from bot.ngram.provenance import witness
from bot.ngram.row import Ngram, Row
from bot.text import START, ends_sentence

TABLE_NAMES = {1: "unigram", 2: "bigram", 3: "trigram", 4: "4-gram", 5: "5-gram", 6: "6-gram"}
ORDERS = {name: order for order, name in TABLE_NAMES.items()}


class Reason(StrEnum):
    """Why this context was used."""

    USUAL = "usual"
    OPENING = "opening"
    ONE_WORD = "one word"  # the prompt is shorter than the model's context
    AFRESH = "afresh"  # no source goes on after this sentence's end
    UNSEEN_PAIR = "unseen pair"
    UNKNOWN_WORD = "unknown word"
    STRUCK_OUT = "struck out"  # a strategy allowed nothing in the longer context's row


class Part(NamedTuple):
    """One of the rows in a mix, and its share of each chance."""

    context: Ngram
    row: Row
    share: float


class Choices(Struct, frozen=True, gc=False):
    context: Ngram
    reason: Reason
    row: Row
    counts: Sequence[int]  # those that are rolled on: the row's, unless a strategy changed them
    # Where the row's numbers came from. With no parts, they are the counts of `context` itself.
    parts: tuple[Part, ...] = ()

    @staticmethod
    def mixed(*shares: tuple["Choices", int]) -> "Choices":
        """Each of several choices gets so many shares of the chance. Put the longest first."""
        every_share = sum(share for _, share in shares)
        # Scaling every row to one total keeps the weights whole numbers.
        common_total = math.prod(each.row.total for each, _ in shares)
        weights = Counter[str]()
        for each, share in shares:
            for token, count in zip(each.row.tokens, each.row.counts, strict=True):
                weights[token] += share * count * common_total // each.row.total
        parts = tuple(Part(each.context, each.row, share / every_share) for each, share in shares)
        first, row = shares[0][0], Row.of(weights)
        return Choices(first.context, first.reason, row, row.counts, parts)


class Predictor(Protocol):
    def choices(self, history: Ngram) -> Iterator[Choices]:
        """What can come next: from the best context, and then from each one to fall back on."""


def in_view(history: Ngram, sees: int) -> Ngram:
    return history[max(0, len(history) - sees) :]


class BackOff(NamedTuple):
    """An n-gram model. It looks at the last n - 1 tokens, or fewer if it has never seen those."""

    model: Model
    order: int

    def choices(self, history: Ngram) -> Iterator[Choices]:
        if not history and self.order > 1:
            yield self._opening(Reason.OPENING)
            return
        longest = in_view(history, self.order - 1)
        reason = Reason.USUAL if len(longest) == self.order - 1 else Reason.ONE_WORD
        for start in range(len(longest) + 1):
            context = longest[start:]
            row = self.model.row(context)
            if row.total:
                yield Choices(context, reason, row, row.counts)
                reason = Reason.STRUCK_OUT
            elif self._ends_a_source(context):
                yield self._opening(Reason.AFRESH)
                return
            else:
                reason = Reason.UNSEEN_PAIR if len(context) > 1 else Reason.UNKNOWN_WORD

    def _opening(self, reason: Reason) -> Choices:
        row = self.model.row((START,))
        return Choices((START,), reason, row, row.counts)

    def _ends_a_source(self, context: Ngram) -> bool:
        return ends_sentence(context[-1]) and (
            len(context) == 1 or bool(witness(self.model, context))
        )
