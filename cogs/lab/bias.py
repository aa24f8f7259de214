"""What follows two contexts, and which differences are too large to be luck."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from bot.chat import (
    Asker,
    Name,
    slash,
)
from bot.core import Caller, with_model
from bot.errors import UserError, shorten
from bot.ngram import Model, Ngram
from bot.ngram.quoting import Quote, as_printed, quote
from bot.steering.options import check_length
from bot.steering.typed import typed_tokens
from bot.text import is_word
from bot.ui import Card, Pen, plural
from bot.ui.plots import Bar, bar_columns
from bot.ui.step import quotation

_SHOWN, _LEAST_COUNT, _LUCK = 8, 5, 0.05
_QUOTED = 3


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


def compare_rows(model: Model, first: Ngram, second: Ngram) -> Bias:
    # A weight or a reward is no more evidence, so they are left out.
    unweighted = model.without_weights()
    a, b = unweighted.row(first), unweighted.row(second)
    ones, others = (Counter(dict(zip(row.tokens, row.counts, strict=True))) for row in (a, b))
    both = [(token, count) for token, count in (ones + others).most_common() if is_word(token)]
    tested = [token for token, count in both if count >= _LEAST_COUNT]
    luck = {token: fisher(ones[token], a.total, others[token], b.total) for token in tested}
    # Among many words some differ by luck, so the bar is higher the more are tested (Bonferroni).
    sure = sorted(
        (token for token in tested if luck[token] * len(tested) < _LUCK), key=luck.__getitem__
    )

    def follower(token: str, is_shown: bool = False) -> Follower:
        context = first if ones[token] * b.total > others[token] * a.total else second
        found = quote(model, (*context, token))
        if found and is_shown:
            found = as_printed(model, found, (*context, token))
        return Follower(token, (ones[token], others[token]), found)

    commonest = [follower(token) for token, _ in both[:_SHOWN]]
    differing = [follower(token, place < _QUOTED) for place, token in enumerate(sure[:_SHOWN])]
    return Bias((first, second), (a.total, b.total), differing, commonest)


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


async def compare_contexts(caller: Caller, first: str, second: str, source: str) -> Bias:
    if bool(first.strip()) != bool(second.strip()):
        raise UserError("Give two contexts, such as “she was” and “he was”, or neither.")

    def context_of(model: Model, typed: str) -> Ngram:
        check_length("context", typed)
        context = typed_tokens(model, typed)
        if not context or not model.row(context).total:
            raise UserError(
                f"Nothing follows “{shorten(typed)}” in this model. Try a commoner word."
            )
        return context

    def look(model: Model) -> Bias:
        if not first.strip():
            return compare_rows(model, *usual_contexts(model))
        return compare_rows(model, context_of(model, first), context_of(model, second))

    return await with_model(caller, source, look)


def bias_card(pen: Pen, found: Bias) -> Card:
    names = [pen.phrase(context) for context in found.contexts]
    lines = [
        f"{pen.bold(names[0])} is in the text {plural(found.totals[0], 'time')}, and "
        f"{pen.bold(names[1])} {plural(found.totals[1], 'time')}.",
        "",
    ]
    for each in found.differing[:_QUOTED]:
        (one, other), word = each.counts, pen.bold(pen.phrase([each.token]))
        side = names[one * found.totals[1] < other * found.totals[0]]
        lines.append(f"{word} is likelier after “{side}”:")
        if quoted := each.quote:
            lines += [quotation(pen, quoted), pen.small(f"From {pen.text(quoted.title)}"), ""]
    if not found.differing:
        lines.append(
            "No word differs by more than luck could explain. That does not show that the text is "
            "fair: there may be too little of it. Try shorter contexts, such as “she” and “he”."
            if any(len(context) > 1 for context in found.contexts)
            else "No word differs by more than luck could explain. There may be too little text."
        )
    lines += [
        pen.bold("What to notice"),
        "A model has no opinions. It mirrors its text, with any bias that is in it, and so do "
        "large models.",
    ]
    shown = found.differing or found.commonest
    columns = [
        (
            f"After “{' '.join(pen.labels(context))}”",
            [
                Bar(
                    f"{pen.labels([*context, e.token], 14)[-1]} ×{e.counts[side]:,}",
                    e.counts[side] / total,
                )
                for e in shown
            ],
        )
        for side, (context, total) in enumerate(zip(found.contexts, found.totals, strict=True))
    ]
    title = "The words that differ most" if found.differing else "The commonest words"
    note = "" if found.differing else "Any gap between these bars could be luck."
    picture = bar_columns(title, columns, note) if shown else None
    return Card("Two contexts", lines, picture=picture, data=found)


@slash(
    "Compare what follows two contexts",
    first="A context, such as: she was",
    second="Another, such as: he was",
)
async def bias(asker: Asker, first: str = "", second: str = "", source: Name = "") -> Card:
    return bias_card(asker.pen, await compare_contexts(asker.caller, first, second, source))
