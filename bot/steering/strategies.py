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
from functools import partial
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

SUGGESTED = {
    "short": "rolls again until a sentence has 5 to 15 words",
    "top-k 3": "only the 3 commonest (any number will do)",
    "top-p 0.8": "only the likeliest that make up 80% (any share will do)",
    "least-likely": "only the rarest",
    "no-repeats": "no word twice in a sentence",
    "alliteration": "every word starts with the same letter",
    "haiku": "5, 7 and 5 syllables",
    "add-one": "the paper lesson's way of heating: add 1 to every count",
}


@dataclass(frozen=True)
class Strategy:
    name: str
    apply: Rule
    # What it needs to know of the sentence so far. While that changes, the walk is in no loop.
    memory: Callable[[list[str]], Hashable] = lambda sentence: None


class Guided(NamedTuple):
    """Still one honest roll a word, among the words that are left."""

    predictor: Predictor
    strategy: Strategy
    temperature: float

    def choices(self, history: Ngram) -> Iterator[Choices]:
        """With every word struck out, it backs off as it does from an unseen pair."""
        sentence = sentence_so_far(history)
        for each in self.predictor.choices(history):
            if any(counts := self.strategy.apply(each.row, self.temperature, sentence)):
                yield Choices(each.context, each.reason, each.row, counts)


def sentence_so_far(history: Ngram) -> list[str]:
    return [*takewhile(lambda token: token != START and not ends_sentence(token), history[::-1])][
        ::-1
    ]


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
    may_pause = len(words) >= 5 and is_word(sentence[-1])
    return row.only(lambda token: token[0] == words[0][0] or (may_pause and not is_word(token)))


def is_short(sentence: list[str]) -> bool:
    return (
        bool(sentence)
        and ends_sentence(sentence[-1])
        and sum(map(is_word, sentence)) in SHORT_WORDS
    )


_PLAIN = [
    Strategy("short", lambda row, temperature, sentence: list(row.counts)),  # strikes out nothing
    Strategy("least-likely", least_likely),
    Strategy("add-one", add_one),
    Strategy("no-repeats", no_repeats, memory=len),
    Strategy("alliteration", alliteration, memory=lambda s: min(5, sum(map(is_word, s)))),
    Strategy("haiku", haiku, memory=len),
]
_WITH_NUMBER = re.compile(r"top-?([kp])[-:=]*(\d{1,9}|\d?[.,]\d{1,9})?")


def parse_strategy(typed: str) -> Strategy:
    name = "-".join(typed.lower().replace("_", " ").split())
    for strategy in _PLAIN:
        if strategy.name == name:
            return strategy
    if found := _WITH_NUMBER.fullmatch(name):
        number = float((found[2] or {"k": "3", "p": "0.8"}[found[1]]).replace(",", "."))
        if found[1] == "k" and number >= 1 and number.is_integer():
            return Strategy(f"top-k {int(number)}", partial(top_k, int(number)))
        if found[1] == "p" and 0 < number <= 1:
            return Strategy(f"top-p {number:.9f}".rstrip("0").rstrip("."), partial(top_p, number))
        raise UserError("top-k takes a whole number from 1 up, and top-p a share above 0, up to 1.")
    raise UserError(f"“{shorten(typed)}” is not a strategy. Try {', '.join(SUGGESTED)}.")
