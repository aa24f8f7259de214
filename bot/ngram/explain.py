"""The record of a run: for each word, the context, the choices and the roll.

It is made from the very steps that the walk took, and holds plain values only. So it can be
saved, and stays true when the model changes. Structs are dataclasses that are quicker to make.
"""

from msgspec import Struct

from bot.ngram.model import Model
from bot.ngram.predictor import Choices, Reason, in_view
from bot.ngram.provenance import Copied, longest_copy, witnesses
from bot.ngram.quoting import Quote
from bot.ngram.sampling import Roll
from bot.ngram.stream import Ngram
from bot.ngram.walk import Origin, Run, Stop

CANDIDATES_KEPT = 8


class Candidate(Struct, frozen=True, gc=False):
    token: str
    count: int
    probability: float  # after strategy and temperature; before them it is count / total
    used: int  # the count that was rolled on, which a strategy may have changed

    @property
    def struck(self) -> bool:
        return not self.used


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


class Word(Struct, frozen=True, gc=False):
    token: str
    spelling: str
    origin: Origin
    history: Ngram  # the tokens before it, which may be more than its context
    choice: Choice | None

    @property
    def ngram(self) -> Ngram:
        context = self.choice.context if self.choice else self.history[-1:]
        return (self.token, *context) if self.origin is Origin.BACKWARDS else (*context, self.token)


class Explanation(Struct, frozen=True, gc=False):
    text: str
    stop: Stop
    words: list[Word]
    rolls: list[float]  # one for each word that has a choice
    copied: Copied | None

    @property
    def is_all_copied(self) -> bool:
        return self.copied is not None and self.copied.length == len(self.words)


def explain(model: Model, run: Run, order: int) -> tuple[Explanation, set[int]]:
    """Also the sources whose words it holds. It must not outlive any of them."""
    words, rolls, held = [], [], set[int]()
    for step, spelling in zip(run.steps, run.spellings, strict=True):
        choice = None
        if step.choices and step.roll:
            choice = _choice(model, step.choices, step.roll)
            rolls.append(step.roll.value)
            holders = step.choices.row.holders
            held.update(holders[:CANDIDATES_KEPT], [holders[step.roll.place]])
        words.append(Word(step.token, spelling, step.origin, in_view(step.history, order), choice))
    copied = longest_copy(model, tuple(word.token for word in words))
    labels = [n for w in words if w.origin is Origin.BUCKET for n in (w.ngram, (w.token,))]
    shown = {model.longest(holders).id for holders in held} | witnesses(model, labels)
    explanation = Explanation(run.text, run.stop, words, rolls, copied)
    return explanation, shown | {copied.source} if copied else shown


def _choice(model: Model, choices: Choices, roll: Roll) -> Choice:
    row, used = choices.row, choices.counts
    places = [*range(min(len(used), CANDIDATES_KEPT))]
    if roll.place >= CANDIDATES_KEPT:
        places.append(roll.place)
    candidates = [
        Candidate(row.tokens[at], row.counts[at], roll.weights[at] / roll.total, used[at])
        for at in places
    ]
    chosen = candidates[min(roll.place, CANDIDATES_KEPT)]
    adjustments = model.adjustments.get(choices.context, ())
    return Choice(
        context=choices.context,
        reason=choices.reason,
        total=row.total,
        choices=len(used),
        struck=0 if used is row.counts else used.count(0),
        uneven=used[0] != used[-1] if used is row.counts else len({*used} - {0}) > 1,
        chosen=chosen,
        candidates=candidates,
        low=roll.low,
        adjusted_by=[(a.title, a.change) for a in adjustments if a.ngram[-1] == chosen.token],
    )
