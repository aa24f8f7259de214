"""An answer on a subject: a sentence grown backwards and forwards from one word.

Unlike a walk, this draws several beginnings and several endings, and keeps the best pair.

>>> from bot.ngram.counting import model_of
>>> model = model_of("My old cat sleeps all day.")
>>> answer(model, "cat", 1, Random(1)).explanation.text
'My old cat sleeps all day.'
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from random import Random
from typing import NamedTuple

from bot.ngram import (
    Choices,
    Explanation,
    Model,
    Ngram,
    Origin,
    Reason,
    Row,
    Run,
    Step,
    Stop,
    Stream,
)
from bot.ngram.explain import explain
from bot.ngram.provenance import longest_copy
from bot.ngram.walk import walk
from bot.steering.generate import generate_run, spell_steps
from bot.steering.options import Options
from bot.steering.typed import typed_tokens
from bot.text import START, ends_sentence, is_word, write

SHORTEST, LONGEST, IDEAL = 8, 25, 11
_ROUNDS, _HALVES, _HALF_TOKENS = 6, 4, 14
# Words that say little about a message's subject, however rare they are in an old novel.
_SMALL_TALK = frozenset(
    """a about after all also am an and any anything are aren't as at be been best but by can
    can't could did didn't do does doesn't don't ever favorite favourite feel for from
    get go going good got guess had has have he he's hello her hers hey hi him his how
    how's i i'd i'll i'm i've if in into is isn't it it's its just know let let's like
    lot lots me more most much my need no not now of oh ok okay on opinion or our out
    please really say she she's should so some something tell than thank thanks that
    that's the their them then there there's these they they're thing things think this
    those thoughts to today too up us very want was we we're were what what's when where
    where's which who who's why will with won't would yeah yes you you're your yours""".split()
)


@dataclass(frozen=True)
class Answer:
    explanation: Explanation
    drawn: int
    sources: set[int]


class Backwards(NamedTuple):
    """What comes before a pair. Its history runs from right to left."""

    model: Model

    def choices(self, history: Ngram) -> Iterator[Choices]:
        pair = history[:-3:-1]
        row = self.model.cached((Backwards, pair), lambda: self._row(pair))
        yield Choices(pair, Reason.USUAL, row, row.counts)

    def _row(self, pair: Ngram) -> Row:
        sources = self.model.listed(self.model.may_hold(pair))
        return self.model.add_up((bit, _leaders(s.stream, pair)) for bit, s in sources.items())


def _leaders(stream: Stream, pair: Ngram) -> Counter[str]:
    openings = {0, *stream.places((START, *pair))}
    return Counter(
        START if at in openings else stream.words[stream.tokens[at - 1]]
        for at in stream.places(pair)
    )


class _Beginning(NamedTuple):
    steps: list[Step]
    is_whole: bool


def telling_word(model: Model, message: str) -> str:
    """The rarest known word says most."""
    tokens = dict.fromkeys(typed_tokens(model, message))
    known = [token for token in tokens if is_word(token) and model.entry(token).holders]
    return min(known, key=lambda word: (word in _SMALL_TALK, model.frequency(word)), default="")


def answer(model: Model, subject: str, temperature: float, dice: Random) -> Answer:
    """With no subject, the candidates are ordinary sentences."""
    options = Options(temperature=temperature, length=_HALF_TOKENS + 8)
    given = [Step((), subject, origin=Origin.PROMPT)] if subject else []
    best: tuple[float, _Beginning, Run] | None = None
    drawn = 0
    for attempt in range(3 * _ROUNDS):
        # The halves share the subject and the word after it, so that every trigram is a real one.
        first = generate_run(model, options, dice, given)
        endings, beginnings = [first], [_Beginning([], True)]
        if subject:
            second = first.steps[1].token
            if not ends_sentence(second):
                shared = first.steps[:2]
                endings += [generate_run(model, options, dice, shared) for _ in range(_HALVES - 1)]
            beginnings = [
                _beginning(walk(Backwards(model), (second, subject), temperature, dice))
                for _ in range(_HALVES)
            ]
        drawn += len(beginnings) * len(endings)
        for beginning, ending in product(beginnings, endings):
            fault = _fault(model, beginning, ending, best[0] if best else math.inf)
            if best is None or fault < best[0]:
                best = (fault, beginning, ending)
        if best and attempt + 1 >= _ROUNDS and best[0] < 100:
            break
    assert best
    steps = best[1].steps + best[2].steps
    spellings = spell_steps(model, steps)
    made, sources = explain(model, Run(write(spellings), best[2].stop, steps, spellings), 3)
    return Answer(made, drawn, sources)


def _fault(model: Model, beginning: _Beginning, ending: Run, to_beat: float) -> float:
    """Lower is better: whole first, then not a copy, then 8 to 25 words, then short and lively."""
    tokens = tuple(step.token for step in beginning.steps + ending.steps)
    words = sum(map(is_word, tokens))
    fault = 10_000.0 * (not beginning.is_whole or ending.stop is not Stop.END)
    fault += 100 * (not SHORTEST <= words <= LONGEST) + abs(words - IDEAL) / 2
    fault += 1.5 * (len(tokens) - words) + 2 * (words - len(set(filter(is_word, tokens))))
    fault -= 3 * bool({"i", "you", "my", "your"} & set(tokens))  # it is an answer, after all
    if fault >= to_beat:
        return fault
    copied = longest_copy(model, tokens)
    share = copied.length / len(tokens) if copied else 0
    return fault + (1_000 if share == 1 else 6 * share)


def _beginning(backwards: Iterator[Step]) -> _Beginning:
    steps: list[Step] = []
    for step in islice(backwards, _HALF_TOKENS):
        # A stop here means a speech tag, which is no opening.
        if step.token == START or ends_sentence(step.token):
            return _Beginning(steps, step.token == START)
        steps.insert(0, Step((), step.token, step.choices, step.roll, Origin.BACKWARDS))
    return _Beginning(steps, False)
