"""The record of a run: for each word, the context, the choices, the roll and a source's sentence.

It is made from the very forks that the walk went through, and holds plain values only. So it can
be saved, and stays true when the model changes. Structs are dataclasses that are quicker to make.
"""

from itertools import pairwise

from msgspec import Struct

from bot.ngram.forks import Fork, Origin, Reason, Step
from bot.ngram.generate import Run, Stop
from bot.ngram.index import Ngram
from bot.ngram.model import Model
from bot.ngram.provenance import Copied, Quote, longest_copy, quote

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
    quote: Quote
    adjusted_by: list[tuple[str, int]]

    @property
    def was_only_choice(self) -> bool:
        return self.choices == 1


class Word(Struct, frozen=True, gc=False):
    token: str
    spelling: str
    origin: Origin
    history: Ngram  # the tokens before it, which may be more than its context
    choice: Choice | None


class Explanation(Struct, frozen=True, gc=False):
    text: str
    stop: Stop
    words: list[Word]
    rolls: list[float]  # one for each word that has a choice
    copied: Copied | None

    @property
    def is_all_copied(self) -> bool:
        return self.copied is not None and self.copied.length == len(self.words)


def explain(model: Model, run: Run) -> Explanation:
    words: list[Word] = [step.record or _record(model, step) for step in run.steps]
    rarity = [word.choice.chosen.count if word.choice else 0 for word in words[2:]]
    copied = longest_copy(model, [word.token for word in words], rarity)
    return Explanation(run.text, run.stop, words, run.rolls, copied)


def order_is_idle(model: Model, run: Run) -> bool:
    """Would one word of context have given the same chances as two, at every step?"""
    # From the end, where rows are short: one difference settles it.
    pairs = (before.history for step, before in pairwise(reversed(run.steps)) if step.fork)
    return len(run.rolls) > 1 and all(_offers_the_same(model, pair) for pair in pairs)


def _offers_the_same(model: Model, pair: Ngram) -> bool:
    long = model.row(pair)
    if not long.total:  # an unseen pair falls back to the short row
        return True
    # A look at one source usually settles it, without summing a common word's whole row.
    enough = len(long.tokens) + 1
    if len(model.holders(pair[-1:])[0].counted.followers(pair[-1:], enough)) == enough:
        return False
    short = model.row(pair[-1:])
    return [(t, c * short.total) for t, c in zip(long.tokens, long.counts, strict=True)] == [
        (t, c * long.total) for t, c in zip(short.tokens, short.counts, strict=True)
    ]


def candidate(fork: Fork, place: int) -> Candidate:
    row = fork.row
    return Candidate(row.tokens[place], row.counts[place], fork.chances[place], fork.counts[place])


def record_choice(model: Model, fork: Fork, place: int, ngram: Ngram) -> Choice:
    choices = len(fork.counts)
    places = {*range(min(choices, CANDIDATES_KEPT)), place}
    adjustments = model.adjustments.get(fork.context, ())
    return Choice(
        context=fork.context,
        reason=fork.reason,
        total=fork.row.total,
        choices=choices,
        struck=0 if fork.counts is fork.row.counts else fork.counts.count(0),
        uneven=fork.row.counts[0] != fork.row.counts[-1],
        chosen=candidate(fork, place),
        candidates=[candidate(fork, each) for each in sorted(places)],
        low=fork.edges[place - 1] if place else 0.0,
        quote=quote(model, ngram),
        adjusted_by=[(each.title, each.change) for each in adjustments if each.ngram == ngram],
    )


def _record(model: Model, step: Step) -> Word:
    fork = step.fork
    if fork is None:
        return Word(step.token, step.spelling, step.origin, step.history[:-1], None)
    choice = record_choice(model, fork, step.place, (*fork.context, step.token))
    word = Word(step.token, step.spelling, step.origin, fork.history, choice)
    # Most steps are never taken again, so it is kept only the second time.
    step.record = False if step.record is None else word
    return word


def sources_shown(model: Model, explanation: Explanation) -> set[int]:
    """The sources whose words an explanation holds. It must not outlive any of them."""
    ngrams = [(*w.history, w.token) for w in explanation.words if w.origin is Origin.BUCKET]
    ngrams += [(w.token,) for w in explanation.words if w.origin is Origin.BUCKET]
    for word in explanation.words:
        for each in word.choice.candidates if word.choice else ():
            context = word.choice.context if word.choice else ()
            is_backwards = word.origin is Origin.BACKWARDS
            ngrams.append((each.token, *context) if is_backwards else (*context, each.token))
    return model.witnesses(ngrams) | ({explanation.copied.source} if explanation.copied else set())
