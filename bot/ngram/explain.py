"""The record of a run: for each word, the context, the choices and the roll.

It is made from the very steps that the walk took, and holds plain values only. So it can be
saved, and stays true when the model changes.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.ngram.model import Model
from bot.ngram.predictor import Choices, Reason, in_view
from bot.ngram.provenance import Copied, longest_copy
from bot.ngram.quoting import Quote
from bot.ngram.row import Ngram
from bot.ngram.sampling import Roll
from bot.ngram.walk import Origin, Run, Stop

CANDIDATES_KEPT = 8


class MixedRow(Struct, frozen=True, gc=False):
    context: Ngram
    total: int
    share: float


class Candidate(Struct, frozen=True, gc=False, omit_defaults=True):
    token: str
    count: int  # in the row of the context
    probability: float  # after strategy and temperature
    used: int  # the weight that was rolled on, which a strategy or a mix may have changed
    mixed_counts: tuple[int, ...] = ()  # in each row of a mix

    @property
    def struck(self) -> bool:
        return not self.used

    @property
    def added(self) -> int:
        """What a strategy added to its count."""
        return 0 if self.mixed_counts else max(0, self.used - self.count)

    def plain_chance(self, total: int, mix: Sequence[MixedRow]) -> float:
        """Before strategy and temperature."""
        if not mix:
            return self.count / total
        counts = zip(self.mixed_counts, mix, strict=True)
        return sum(row.share * count / row.total for count, row in counts)


class Choice(Struct, frozen=True, gc=False):
    context: Ngram
    reason: Reason
    total: int
    choices: int
    struck: int  # how many of the choices a strategy struck out
    uneven: bool  # could temperature change anything here?
    chosen: Candidate
    candidates: list[Candidate]  # the commonest few, and the chosen one
    low: float  # a roll from here up to low + probability picks the chosen one
    adjusted_by: list[tuple[str, int]]
    quote: Quote | None = None  # looked up when somebody opens this word
    mix: tuple[MixedRow, ...] = ()

    def context_of(self, candidate: Candidate) -> Ngram:
        """The longest in which it was counted."""
        counts = zip(candidate.mixed_counts, self.mix, strict=True)
        return next((row.context for count, row in counts if count), self.context)


class Word(Struct, frozen=True, gc=False):
    token: str
    spelling: str
    origin: Origin
    history: Ngram  # the tokens before it, which may be more than its context
    choice: Choice | None

    @property
    def ngram(self) -> Ngram:
        context = self.choice.context_of(self.choice.chosen) if self.choice else self.history[-1:]
        return (self.token, *context) if self.origin is Origin.BACKWARDS else (*context, self.token)


class Explanation(Struct, frozen=True, gc=False):
    text: str
    stop: Stop
    words: list[Word]
    rolls: list[float]  # one for each word that has a choice
    copied: Copied | None  # the longest stretch
    stretches: tuple[Copied, ...] = ()  # all of them, looked up when somebody asks why

    @property
    def is_all_copied(self) -> bool:
        return self.copied is not None and self.copied.length == len(self.words)


def explain(model: Model, run: Run, sees: int) -> Explanation:
    words, rolls = [], []
    for step, spelling in zip(run.steps, run.spellings, strict=True):
        choice = None
        if step.choices and step.roll:
            choice = _choice(model, step.choices, step.roll)
            rolls.append(step.roll.value)
        words.append(Word(step.token, spelling, step.origin, in_view(step.history, sees), choice))
    copied = longest_copy(model, tuple(word.token for word in words))
    return Explanation(run.text, run.stop, words, rolls, copied)


def candidates_at(
    choices: Choices, places: Iterable[int], weights: Sequence[float], total: float
) -> list[Candidate]:
    """`weights` and their `total` are after temperature."""
    tokens, counts, used = choices.row.tokens, choices.row.counts, choices.counts
    if not choices.parts:
        return [Candidate(tokens[at], counts[at], weights[at] / total, used[at]) for at in places]
    rows = [dict(zip(part.row.tokens, part.row.counts, strict=True)) for part in choices.parts]
    candidates = []
    for at in places:
        mixed = tuple(row.get(tokens[at], 0) for row in rows)
        candidates.append(Candidate(tokens[at], mixed[0], weights[at] / total, used[at], mixed))
    return candidates


def rows_of(choices: Choices) -> tuple[int, tuple[MixedRow, ...]]:
    """The total of the context's own row, and the rows of a mix."""
    if not choices.parts:
        return choices.row.total, ()
    mix = tuple(MixedRow(part.context, part.row.total, part.share) for part in choices.parts)
    return mix[0].total, mix


def _choice(model: Model, choices: Choices, roll: Roll) -> Choice:
    used = choices.counts
    places = [*range(min(len(used), CANDIDATES_KEPT))]
    if roll.place >= CANDIDATES_KEPT:
        places.append(roll.place)
    candidates = candidates_at(choices, places, roll.weights, roll.total)
    chosen = candidates[min(roll.place, CANDIDATES_KEPT)]
    if used is choices.row.counts:  # no strategy has touched them, so they are still in order
        struck, uneven = 0, used[0] != used[-1]
    else:
        struck, uneven = used.count(0), len(set(used) - {0}) > 1
    total, mix = rows_of(choices)
    adjustments = model.adjustments.get(choices.context, ())
    return Choice(
        context=choices.context,
        reason=choices.reason,
        total=total,
        choices=len(used),
        struck=struck,
        uneven=uneven,
        chosen=chosen,
        candidates=candidates,
        low=roll.low,
        adjusted_by=[(a.title, a.change) for a in adjustments if a.ngram[-1] == chosen.token],
        mix=mix,
    )
