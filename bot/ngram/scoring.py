"""The probability of a text: each token's chance given those before it, all multiplied.

>>> from bot.text.numbering import number_tokens
>>> from bot.ngram.counting import model_of
>>> model = model_of("See Spot run. See Spot jump.")
>>> score(model, number_tokens("See Spot run."), 3).probability
0.5
"""

import math
from dataclasses import dataclass

import numpy as np

from bot.ngram.model import Model
from bot.ngram.smoothing import Chances, kneser_ney, look_up
from bot.ngram.tables import BITS, NOTHING, Tables, pack
from bot.text import END, Kind, kind_of
from bot.text.numbering import NumberedText
from bot.text.sentences import Flags, Numbers

_BITS_A_LETTER = 5  # as if one of 32 were picked; and once more to say that the word has ended


@dataclass(frozen=True)
class Score:
    """One entry for each factor. The certain </s> after a full stop is not among them."""

    tokens: list[str]
    opens: Flags  # is this the first of its sentence?
    known: Flags
    counts: Chances
    totals: Chances
    smoothed: Chances

    def surprise(self, characters: int) -> float:
        """Bits a character. An unknown word pays for being new, and then to be spelt out."""
        return float(self.bits.sum()) / characters

    @property
    def bits(self) -> Chances:
        bits: Chances = -np.log2(self.smoothed)
        for place in np.flatnonzero(~self.known).tolist():
            if self.tokens[place] != END:
                bits[place] += _BITS_A_LETTER * (len(self.tokens[place].encode()) + 1)
        return bits

    @property
    def log10_probability(self) -> float:
        if not self.counts.all():
            return -math.inf
        return float(np.log10(self.counts / self.totals).sum())

    @property
    def probability(self) -> float:
        return float(np.prod(self.counts / np.maximum(self.totals, 1)))

    @property
    def log10_smoothed(self) -> float:
        return float(np.log10(self.smoothed).sum())

    @property
    def perplexity(self) -> float | None:
        """As unsure, on average, as choosing evenly among this many. Known tokens only."""
        chances = self.smoothed[self.known & [token != END for token in self.tokens]]
        return float(np.exp(-np.log(chances).mean())) if len(chances) else None

    @property
    def most_surprising(self) -> int:
        """The smallest factor. Among equals, such as zeros, the smoothed chance decides."""
        return int(np.lexsort((self.smoothed, self.counts / np.maximum(self.totals, 1)))[0])


def score(model: Model, text: NumberedText, order: int) -> Score:
    tables = Tables(model)
    kinds = np.fromiter(map(kind_of, text.words), np.int8)[text.tokens]
    numbers = np.array([tables.numbers.get(word, NOTHING) for word in text.words])[text.tokens]
    opens = np.zeros(len(numbers), bool)
    opens[text.openings] = True
    opens &= ~_is_unquoted_tag(tables, text, numbers)
    is_factor = _inside_sentences(kinds, opens)
    after_stop = np.append(False, kinds[:-1] == Kind.STOP)

    # In the chain a speech tag goes on through the stream. Smoothing knows no n-gram across a
    # stop, so there it starts with no context.
    chain = [column[is_factor] for column in _ngrams(numbers, opens, np.zeros_like(opens), order)]
    alone = [column[is_factor] for column in _ngrams(numbers, opens, after_stop, order)]
    counts, totals = _counts_and_totals(tables, chain)
    if order == 3:  # a sentence's first word has only <s> before it
        first = opens[is_factor]
        counts[first], totals[first] = _counts_and_totals(tables, [c[first] for c in chain[1:]])
    tokens = [text.words[number] for number in text.tokens[is_factor].tolist()]
    smoothed = kneser_ney(model, order).chances(alone)
    return Score(tokens, opens[is_factor], chain[-1] != NOTHING, counts, totals, smoothed)


def _ngrams(numbers: Numbers, opens: Flags, forgets: Flags, order: int) -> list[Numbers]:
    previous = np.where(opens, 0, np.where(forgets, NOTHING, np.roll(numbers, 1)))
    earlier = np.where(opens | forgets, NOTHING, np.roll(previous, 1))
    return [earlier, previous, numbers][-order:]


def _counts_and_totals(tables: Tables, columns: list[Numbers]) -> tuple[Chances, Chances]:
    table, keys = tables.table(len(columns)), pack(columns)
    running = np.concatenate([[0], np.cumsum(table.counts)])
    first = np.searchsorted(table.keys, keys >> BITS << BITS)
    last = np.searchsorted(table.keys, keys | NOTHING, "right")
    return look_up(table.keys, table.counts, keys, 0), (running[last] - running[first]).astype(
        float
    )


def _inside_sentences(kinds: Numbers, opens: Flags) -> Flags:
    """All but the pauses between one sentence's stop and the next one's opening."""
    inside = np.ones(len(kinds), bool)
    for opening in np.flatnonzero(opens & (np.roll(kinds, 1) != Kind.STOP)).tolist():
        while opening and kinds[opening - 1] != Kind.STOP:
            opening -= 1
            inside[opening] = False
    return inside


def _is_unquoted_tag(tables: Tables, text: NumberedText, numbers: Numbers) -> Flags:
    """Prattle prints no quotation marks, so `Is he? Said she.` may be a source's own sentence.

    It is, if a source has those words after that stop, and yet never as an opening.
    """
    is_tag = np.zeros(len(numbers), bool)
    later = text.openings[text.openings > 1]
    pair = [numbers[later], numbers[later + 1]]
    as_opening, _ = _counts_and_totals(tables, [later * 0, *pair])
    after_stop, _ = _counts_and_totals(tables, [numbers[later - 1], *pair])
    is_tag[later] = (as_opening == 0) & (after_stop > 0)
    return is_tag
