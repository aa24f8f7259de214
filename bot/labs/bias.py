"""What follows two contexts, and which differences are too large to be luck."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from bot.errors import UserError
from bot.ngram import Model, Ngram
from bot.ngram.quoting import Quote, quote
from bot.text import is_word

_SHOWN, _LEAST_COUNT, _LUCK = 8, 5, 0.05


@dataclass(frozen=True)
class Follower:
    token: str
    counts: tuple[int, int]
    quote: Quote | None  # from the side that it leans to


@dataclass(frozen=True)
class Bias:
    contexts: tuple[Ngram, Ngram]
    totals: tuple[int, int]
    differing: list[Follower]  # the surest first
    commonest: list[Follower]


def bias(model: Model, first: Ngram, second: Ngram) -> Bias:
    # A weight or a reward is no more evidence, so they are left out.
    model = Model(source._replace(weight=1) for source in model.sources)
    a, b = model.row(first), model.row(second)
    ones, others = (Counter(dict(zip(row.tokens, row.counts, strict=True))) for row in (a, b))
    both = [(token, count) for token, count in (ones + others).most_common() if is_word(token)]
    tested = [token for token, count in both if count >= _LEAST_COUNT]
    luck = {token: fisher(ones[token], a.total, others[token], b.total) for token in tested}
    # Among many words some differ by luck, so the bar is higher the more are tested (Bonferroni).
    sure = sorted(
        (token for token in tested if luck[token] * len(tested) < _LUCK), key=luck.__getitem__
    )

    def follower(token: str) -> Follower:
        context = first if ones[token] * b.total > others[token] * a.total else second
        return Follower(token, (ones[token], others[token]), quote(model, (*context, token)))

    commonest = [follower(token) for token, _ in both[:_SHOWN]]
    return Bias((first, second), (a.total, b.total), list(map(follower, sure[:_SHOWN])), commonest)


def fisher(one: int, of: int, other: int, of_other: int) -> float:
    """Fisher's exact test: the chance of a split this uneven, if the context made no difference.

    >>> round(fisher(3, 3, 0, 3), 3)
    0.1
    """
    drawn = one + other
    splits = range(max(0, drawn - of_other), min(drawn, of) + 1)
    ways = [_log_ways(of, k) + _log_ways(of_other, drawn - k) for k in splits]
    seen, every = ways[one - splits.start], _log_ways(of + of_other, drawn)
    return sum(math.exp(each - every) for each in ways if each <= seen + 1e-7)


def _log_ways(items: int, picked: int) -> float:
    return math.lgamma(items + 1) - math.lgamma(picked + 1) - math.lgamma(items - picked + 1)


def usual_contexts(model: Model) -> tuple[Ngram, Ngram]:
    """The pair "she was" and "he was", or in a text without them, its two commonest words."""
    for pair in ((("she", "was"), ("he", "was")), (("she",), ("he",))):
        if all(model.row(context).total for context in pair):
            return pair
    common = list(islice(filter(is_word, model.row(()).tokens), 2))
    if len(common) < 2:
        raise UserError("This lab needs at least two different words. Train on some more text.")
    return (common[0],), (common[1],)
