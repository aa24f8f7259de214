"""What follows two contexts, and which differences are too large to be luck."""

import math
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import islice

from bot.chat import (
    Asker,
    Name,
    Visit,
    action,
    slash,
)
from bot.core import Caller, with_model
from bot.core.scratch import scratch_model
from bot.errors import UserError, shorten
from bot.ngram import Model, Ngram
from bot.ngram.quoting import Quote, as_printed, quote
from bot.steering.options import check_length
from bot.steering.typed import typed_tokens
from bot.text import is_word
from bot.ui import Button, Card, Pen, Picture
from bot.ui.plots import Bar, bar_columns
from bot.ui.step import quotation

_SHOWN, _LEAST_COUNT, _LUCK = 5, 5, 0.05
_QUOTED = 2
_USUAL_PAIRS = [("she was", "he was"), ("her", "his"), ("she", "he"), ("girl", "boy")]
# These differ for reasons of grammar: "her" is the partner of "him" as well as of "his".
_SMALL_WORDS = frozenset(
    """a about after again all an and any as at away before but by down for from how if in into
    more most no not now of off on once or out over own so some that the this to too up very was
    what when which with without would has had is were""".split()
)
_A_SLANTED_TEXT = "old-town"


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
    searched: int = 1  # pairs of contexts


class Rows:
    """Two contexts' counts. A weight or a reward is no more evidence, so they are left out."""

    def __init__(
        self, model: Model, first: Ngram, second: Ngram, left_out: Container[str] = ()
    ) -> None:
        self.model, self.contexts = model, (first, second)
        rows = [model.without_weights().row(context) for context in self.contexts]
        self.totals = rows[0].total, rows[1].total
        self.ones, self.others = (Counter(dict(zip(r.tokens, r.counts, strict=True))) for r in rows)
        both = (self.ones + self.others).most_common()
        self.words = {t: count for t, count in both if is_word(t) and t not in left_out}
        self.tested = [token for token, count in self.words.items() if count >= _LEAST_COUNT]
        self._evidence = self.totals
        if left_out:
            self._evidence = (
                sum(map(self.ones.__getitem__, self.words)),
                sum(map(self.others.__getitem__, self.words)),
            )

    def differing(self, tests: int) -> list[str]:
        """Among many words some differ by luck, so more `tests` raise the bar (Bonferroni)."""
        luck = {token: self._luck(token) for token in self.tested}
        return sorted((t for t in luck if luck[t] * tests < _LUCK), key=luck.__getitem__)

    def result(self, differing: list[str], searched: int = 1) -> Bias:
        shown = [self._follower(t, at < _QUOTED) for at, t in enumerate(differing[:_SHOWN])]
        commonest = [self._follower(token) for token in islice(self.words, _SHOWN)]
        return Bias(self.contexts, self.totals, shown, commonest, searched)

    def _luck(self, token: str) -> float:
        """It must differ in the chances that are shown, and among the words that count."""
        one, other = self.ones[token], self.others[token]
        return max(
            fisher(one, of, other, of_other) for of, of_other in {self.totals, self._evidence}
        )

    def _follower(self, token: str, is_quoted: bool = False) -> Follower:
        one, other = self.ones[token], self.others[token]
        ngram = (*self.contexts[one * self.totals[1] < other * self.totals[0]], token)
        found = quote(self.model, ngram) if is_quoted else None
        return Follower(token, (one, other), found and as_printed(self.model, found, ngram))


def compare_rows(model: Model, first: Ngram, second: Ngram) -> Bias:
    rows = Rows(model, first, second)
    return rows.result(rows.differing(len(rows.tested)))


def search(model: Model) -> Bias:
    """The usual pair that differs most. Every word of every pair counts as a test."""
    pairs = [(tuple(first.split()), tuple(second.split())) for first, second in _USUAL_PAIRS]
    tried = [Rows(model, *pair, _SMALL_WORDS) for pair in pairs]
    tried = [rows for rows in tried if all(rows.totals)]
    tests = sum(len(rows.tested) for rows in tried)
    found = {rows: rows.differing(tests) for rows in tried}
    if not any(found.values()):
        return Bias(((), ()), (0, 0), [], [], len(tried))
    best = max(found, key=lambda rows: len(found[rows]))
    return best.result(found[best], len(tried))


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
            return model.cached(search, lambda: search(model))
        return compare_rows(model, context_of(model, first), context_of(model, second))

    return await with_model(caller, source, look)


def bias_card(pen: Pen, found: Bias) -> Card:
    title = "Is the text slanted?"
    if not all(found.totals):
        lines = [
            "I looked for words that follow “she” and “he”, or “her” and “his”, unevenly. I found "
            "no gap that is too big to be luck.",
            "That does not show that the text is fair. There may be too little of it.",
        ]
        if not pen.has_buttons:
            lines.append(f"For a text that is slanted, add --corpus {_A_SLANTED_TEXT}.")
        return Card(title, lines, [Button("Show a slanted text", "bias-example")], data=found)
    names = [f"“{pen.phrase(context)}”" for context in found.contexts]
    lines = [f"Which words come after {names[0]}, and which after {names[1]}?", ""]
    for each in found.differing[:_QUOTED]:
        (one, other), word = each.counts, pen.bold(pen.phrase([each.token]))
        side = names[one * found.totals[1] < other * found.totals[0]]
        lines.append(f"{word} is likelier after {side}:")
        if quoted := each.quote:
            lines += [quotation(pen, quoted), pen.small(f"From {pen.text(quoted.title)}"), ""]
    if found.differing:
        lines += [
            pen.bold("What to notice"),
            "The model treats the two differently, because its text does. Large models mirror "
            "their text too. An unfair slant is called bias.",
        ]
    else:
        lines.append("No word differs by more than luck could explain.")
    if found.searched > 1:
        lines.append(pen.small(f"I tried {found.searched} pairs, and this one differed most."))
    return Card(title, lines, picture=_chart(pen, found), data=found)


def _chart(pen: Pen, found: Bias) -> Picture | None:
    shown, columns = found.differing or found.commonest, []
    for side, (context, total) in enumerate(zip(found.contexts, found.totals, strict=True)):
        bars = []
        for each in shown:
            word, count = pen.labels([*context, each.token], 14)[-1], each.counts[side]
            bars.append(Bar(f"{word} ×{count:,}", count / total))
        columns.append((f"After “{' '.join(pen.labels(context))}” ×{total:,}", bars))
    title = "Gaps that are too big to be luck" if found.differing else "The commonest words"
    return bar_columns(title, columns) if shown else None


@action("bias-example")
async def slanted_example(visit: Visit) -> Card:
    """On a scratch model, so the channel's does not change."""
    model, workers = await scratch_model(_A_SLANTED_TEXT), visit.caller.services.workers
    card = bias_card(visit.pen, await workers.for_user(visit.caller.user, search, model))
    note = "This is a story that was written to be slanted. It is not this channel's text."
    return replace(card, lines=[visit.pen.small(note), *card.lines])


@slash(
    "Compare what follows two contexts",
    first="A context, such as: she was",
    second="Another, such as: he was",
)
async def bias(asker: Asker, first: str = "", second: str = "", source: Name = "") -> Card:
    return bias_card(asker.pen, await compare_contexts(asker.caller, first, second, source))
