"""Rules that change a row's counts before the roll. A count of 0 is a word struck out.

>>> row = Row.of({"a": 4, "b": 2, "c": 1, "d": 1})
>>> parse_strategy("top-k 3").apply(row, 1, [])  # the tie at the edge is kept
[4, 2, 1, 1]
>>> parse_strategy("add-one").apply(row, 1, [])
[5, 3, 2, 2]
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate, takewhile
from typing import NamedTuple

from bot.errors import UserError, shorten
from bot.ngram import Choices, Ngram, Predictor, Row
from bot.steering.haiku import haiku
from bot.steering.temperature import chances
from bot.text import START, ends_sentence, is_word

# From a row, the temperature and the sentence so far, to the counts that are rolled on.
Rule = Callable[[Row, float, list[str]], list[int]]

SHORT_WORDS, MOST_TRIES = range(5, 16), 50
_WORDS_BEFORE_A_PAUSE = 5


@dataclass(frozen=True)
class Strategy:
    name: str
    hint: str
    apply: Rule | None = None  # None leaves the counts as they are
    # What it needs to know of the sentence so far. While that changes, the walk is in no loop.
    memory: Callable[[list[str]], Hashable] = lambda sentence: None
    adds: int = 0  # to every count, instead of striking words out
    keeps: int | None = None  # this many words, and any that tie with the last of them
    reads_temperature: bool = False  # so heat changes which words it strikes out
    retries: bool = False  # it rolls a sentence again until that is short
    in_lines: bool = False


class Guided(NamedTuple):
    """Still one honest roll a word, among the words that are left."""

    predictor: Predictor
    strategy: Strategy
    temperature: float

    def choices(self, history: Ngram) -> Iterator[Choices]:
        """With every word struck out, it backs off as it does from an unseen pair."""
        assert self.strategy.apply
        sentence = sentence_so_far(history)
        for each in self.predictor.choices(history):
            if self.strategy.adds and each.parts:
                raise UserError(
                    f"“{self.strategy.name}” needs plain counts, and this model mixes them."
                )
            if any(counts := self.strategy.apply(each.row, self.temperature, sentence)):
                yield Choices(each.context, each.reason, each.row, counts, each.parts)


def sentence_so_far(history: Ngram) -> list[str]:
    backwards = takewhile(lambda token: token != START and not ends_sentence(token), history[::-1])
    return list(backwards)[::-1]


def top_k(k: int, row: Row, temperature: float, sentence: list[str]) -> list[int]:
    edge = row.counts[:k][-1]
    return [count if count >= edge else 0 for count in row.counts]


def top_p(p: float, row: Row, temperature: float, sentence: list[str]) -> list[int]:
    """The fewest words whose chances, after temperature, reach p."""
    last = bisect_left(list(accumulate(chances(row.counts, temperature))), p - 1e-12)
    return [count if place <= last else 0 for place, count in enumerate(row.counts)]


def least_likely(row: Row, temperature: float, sentence: list[str]) -> list[int]:
    return [count if count == row.counts[-1] else 0 for count in row.counts]


def add_one(row: Row, temperature: float, sentence: list[str]) -> list[int]:
    return [count + 1 for count in row.counts]


def no_repeats(row: Row, temperature: float, sentence: list[str]) -> list[int]:
    used = set(filter(is_word, sentence))
    return row.only(lambda token: token not in used)


def alliteration(row: Row, temperature: float, sentence: list[str]) -> list[int]:
    """The first word sets the letter. Punctuation waits until there are five words."""
    words = list(filter(is_word, sentence))
    if not words:
        return list(row.counts)
    may_pause = len(words) >= _WORDS_BEFORE_A_PAUSE and is_word(sentence[-1])
    return row.only(lambda token: token[0] == words[0][0] or (may_pause and not is_word(token)))


def is_short(sentence: list[str]) -> bool:
    return (
        bool(sentence)
        and ends_sentence(sentence[-1])
        and sum(map(is_word, sentence)) in SHORT_WORDS
    )


def _top_k(k: int) -> Strategy:
    hint = f"only the {k} commonest (any number will do)"
    return Strategy(f"top-k {k}", hint, partial(top_k, k), keeps=k)


def _top_p(p: float) -> Strategy:
    name = f"top-p {p:.9f}".rstrip("0").rstrip(".")
    hint = f"only the likeliest that make up {p:.0%} (any share will do)"
    return Strategy(name, hint, partial(top_p, p), reads_temperature=True)


def _what_alliteration_needs(sentence: list[str]) -> Hashable:
    words = list(filter(is_word, sentence))
    first, ends_in_a_word = words[:1], any(map(is_word, sentence[-1:]))
    return (*first, min(_WORDS_BEFORE_A_PAUSE, len(words)), ends_in_a_word)


NO_STRATEGY = Strategy("", "")
SUGGESTED = [
    Strategy("short", "rolls again until a sentence has 5 to 15 words", retries=True),
    Strategy("plain", "one roll a word, and never a second try"),
    _top_k(3),
    _top_p(0.8),
    Strategy("least-likely", "only the rarest", least_likely),
    Strategy("no-repeats", "no word twice in a sentence", no_repeats, memory=len),
    Strategy(
        "alliteration",
        "every word starts with the same letter",
        alliteration,
        memory=_what_alliteration_needs,
    ),
    Strategy("haiku", "5, 7 and 5 syllables", haiku, memory=len, in_lines=True),
    Strategy("add-one", "the paper lesson's way of heating: add 1 to every count", add_one, adds=1),
]
_WITH_NUMBER = re.compile(r"top-?([kp])[-:=]*(\d{1,9}|\d?[.,]\d{1,9})?")


@lru_cache(100)
def parse_strategy(typed: str) -> Strategy:
    name = "-".join(typed.lower().replace("_", " ").split())
    if name in ("", "none"):
        return NO_STRATEGY
    for strategy in SUGGESTED:
        if strategy.name == name:
            return strategy
    if found := _WITH_NUMBER.fullmatch(name):
        letter, digits = found.groups()
        number = float((digits or {"k": "3", "p": "0.8"}[letter]).replace(",", "."))
        if letter == "k" and number >= 1 and number.is_integer():
            return _top_k(int(number))
        if letter == "p" and 0 < number <= 1:
            return _top_p(number)
        raise UserError("top-k takes a whole number from 1 up, and top-p a share above 0, up to 1.")
    names = ", ".join(strategy.name for strategy in SUGGESTED)
    raise UserError(f"“{shorten(typed)}” is not a strategy. Try {names}.")
