"""An answer on a subject: a sentence grown backwards and forwards from one word.

Unlike a walk, this draws several beginnings and several endings, and keeps the best pair.

>>> from random import Random
>>> model = Model.from_texts("My old cat sleeps all day.")
>>> answer(model, "cat", 1, Random(1)).explanation.text
'My old cat sleeps all day.'
"""

import math
from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from itertools import product
from random import Random

from msgspec.structs import replace

from bot.ngram.explain import Explanation, Word, explain, record_choice
from bot.ngram.forks import Fork, Origin, Reason, Step
from bot.ngram.generate import Run, Stop, Walk
from bot.ngram.index import Ngram
from bot.ngram.model import Model, Row
from bot.ngram.options import Options
from bot.ngram.printing import write
from bot.ngram.provenance import longest_copy
from bot.ngram.tokens import START, ends_sentence, is_word, tokenize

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


@dataclass(frozen=True)
class _Beginning:
    """The tokens before the subject, the nearest first, each with its fork, place and roll."""

    picks: list[tuple[Fork, int, float]]
    is_whole: bool

    @property
    def tokens(self) -> list[str]:
        return [fork.row.tokens[place] for fork, place, _ in reversed(self.picks)]


def telling_word(model: Model, message: str) -> str:
    """The rarest known word says most."""
    known = [
        token for token in dict.fromkeys(tokenize(message)) if is_word(token) and model.knows(token)
    ]
    return min(known, key=lambda word: (word in _SMALL_TALK, model.frequency(word)), default="")


def answer(model: Model, subject: str, temperature: float, dice: Random) -> Answer:
    """With no subject, the candidates are ordinary sentences."""
    forwards = Walk(model, Options(temperature=temperature, length=_HALF_TOKENS + 8), dice)
    given = [Step((), subject, model.spell(subject), Origin.PROMPT)] if subject else []
    best: tuple[float, _Beginning, Run] | None = None
    drawn = 0
    for attempt in range(3 * _ROUNDS):
        # The halves share the subject and the word after it, so that every trigram is a real one.
        forwards.prompt = given
        first = forwards.run()
        endings, beginnings = [first], [_Beginning([], True)]
        if subject:
            if not first.steps[1].ends:
                forwards.prompt = first.steps[:2]
                more = (forwards.run() for _ in range(_HALVES - 1))
                endings += [run._replace(rolls=[first.rolls[0], *run.rolls]) for run in more]
            pair = first.steps[1].history
            beginnings = [_grow_backwards(model, pair, temperature, dice) for _ in range(_HALVES)]
        drawn += len(beginnings) * len(endings)
        for beginning, ending in product(beginnings, endings):
            fault = _fault(model, beginning, ending, best[0] if best else math.inf)
            if best is None or fault < best[0]:
                best = (fault, beginning, ending)
        if best and attempt + 1 >= _ROUNDS and best[0] < 100:
            break
    assert best
    return Answer(_explain(model, best[1], best[2]), drawn)


def _fault(model: Model, beginning: _Beginning, ending: Run, to_beat: float) -> float:
    """Lower is better: whole first, then not a copy, then 8 to 25 words, then short and lively."""
    tokens = beginning.tokens + [step.token for step in ending.steps]
    words = sum(map(is_word, tokens))
    fault = 10_000.0 * (not beginning.is_whole or ending.stop is not Stop.END)
    fault += 100 * (not SHORTEST <= words <= LONGEST) + abs(words - IDEAL) / 2
    fault += 1.5 * (len(tokens) - words) + 2 * (words - len(set(filter(is_word, tokens))))
    fault -= 3 * bool({"i", "you", "my", "your"} & set(tokens))  # it is an answer, after all
    if fault >= to_beat:
        return fault
    rarity = [fork.row.counts[place] for fork, place, _ in reversed(beginning.picks)]
    rarity += [step.fork.row.counts[step.place] if step.fork else 0 for step in ending.steps[2:]]
    copied = longest_copy(model, tokens, rarity)
    share = copied.length / len(tokens) if copied else 0
    return fault + (1_000 if share == 1 else 6 * share)


def _grow_backwards(model: Model, pair: Ngram, temperature: float, dice: Random) -> _Beginning:
    picks: list[tuple[Fork, int, float]] = []
    forks = model.forks.setdefault(("backwards", temperature), {})
    while len(picks) < _HALF_TOKENS:
        if pair not in forks:
            forks[pair] = _fork_before(model, pair, temperature)
        fork = forks[pair]
        roll = dice.random()
        place = bisect(fork.edges, roll)
        token = fork.row.tokens[place]
        if token == START or ends_sentence(token):  # a stop here means a speech tag: no opening
            return _Beginning(picks, token == START)
        picks.append((fork, place, roll))
        pair = (token, pair[0])
    return _Beginning(picks, False)


def _fork_before(model: Model, pair: Ngram, temperature: float) -> Fork:
    counts: Counter[str] = Counter()
    for _, index, weight, _ in model.holders(pair):
        for token, count in index.leaders(pair).items():
            counts[token] += count * weight
    return Fork(model, pair, pair, Reason.USUAL, temperature, row=Row.of(counts))


def _explain(model: Model, beginning: _Beginning, ending: Run) -> Explanation:
    forwards = explain(model, ending)
    words = [
        Word(
            token,
            model.spell(token),
            Origin.BACKWARDS,
            (),
            record_choice(model, fork, place, (token, *fork.context)),
        )
        for token, (fork, place, _) in zip(beginning.tokens, reversed(beginning.picks), strict=True)
    ] + forwards.words
    return replace(
        forwards,
        text=write([word.spelling for word in words]),
        words=words,
        rolls=[roll for _, _, roll in reversed(beginning.picks)] + forwards.rolls,
        copied=longest_copy(model, [word.token for word in words], [0] * len(words)),
    )
