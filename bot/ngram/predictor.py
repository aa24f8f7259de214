"""The one interface. Whatever can say what comes next can be walked, heated and explained.

>>> from bot.ngram.counting import model_of
>>> trigram = BackOff(model_of("Red fox hides. Blue hen clucks."), order=3)
>>> best = next(trigram.choices(("red", "hen")))
>>> best.context, best.reason.value, best.row.tokens
(('hen',), 'unseen pair', ('clucks',))
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from msgspec import Struct

from bot.ngram.model import Model, Row
from bot.ngram.provenance import witness
from bot.ngram.stream import Ngram
from bot.text import START, ends_sentence


class Reason(StrEnum):
    """Why this context was used."""

    USUAL = "usual"
    OPENING = "opening"
    ONE_WORD = "one word"  # the prompt is shorter than the model's context
    AFRESH = "afresh"  # no source goes on after this sentence's end
    UNSEEN_PAIR = "unseen pair"
    UNKNOWN_WORD = "unknown word"
    STRUCK_OUT = "struck out"  # a strategy allowed nothing in the longer context's row


class Choices(Struct, frozen=True, gc=False):
    context: Ngram
    reason: Reason
    row: Row
    counts: Sequence[int]  # those that are rolled on: the row's, unless a strategy changed them


class Predictor(Protocol):
    def choices(self, history: Ngram) -> Iterator[Choices]:
        """What can come next: from the best context, and then from each one to fall back on."""


def in_view(history: Ngram, order: int) -> Ngram:
    return history[max(0, len(history) + 1 - order) :]


class BackOff(NamedTuple):
    """An n-gram model. It looks at the last n - 1 tokens, or fewer if it has never seen those."""

    model: Model
    order: int

    def choices(self, history: Ngram) -> Iterator[Choices]:
        if not history and self.order > 1:
            yield self._opening(Reason.OPENING)
            return
        longest = in_view(history, self.order)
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
