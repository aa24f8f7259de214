"""A page of a model in each of its three paper forms: rows, buckets and a grid."""

from dataclasses import dataclass

import numpy as np

from bot.ngram.model import Model, Row
from bot.ngram.stream import Ngram
from bot.ngram.tables import BITS, NOTHING, Counts, Tables, pack
from bot.text.kinds import START
from bot.text.sentences import Numbers

# A text this short is listed in reading order, as a student's own table would be.
PAPER_TOKENS = 400


@dataclass(frozen=True)
class Selection:
    """The n-grams, or the contexts, that a table shows, in the order in which it shows them."""

    tables: Tables
    keys: Numbers
    counts: Numbers
    size: int

    def __len__(self) -> int:
        return len(self.keys)

    def rows(self, start: int, stop: int) -> list[tuple[Ngram, int]]:
        ngrams = self.tables.ngrams(self.keys[start:stop], self.size)
        return list(zip(ngrams, self.counts[start:stop].tolist(), strict=True))


def select(model: Model, order: int, as_buckets: bool, words: Ngram, with_start: bool) -> Selection:
    """`words` keeps the rows, or the labels, in which those tokens stand in that order."""
    tables = Tables(model)
    table, size = tables.table(order), order
    if as_buckets:
        table, size = Counts.of_runs(table.keys >> BITS, table.counts, table.first_seen), order - 1
    keep = table.keys >= (0 if with_start else 1 << BITS * (size - 1))
    if words:
        wanted = pack([np.array([tables.numbers.get(word, NOTHING)]) for word in words[:3]])
        holds = np.zeros_like(keep)
        for place in range(size - len(words) + 1):
            holds |= table.keys >> BITS * place & (1 << BITS * len(words)) - 1 == wanted
        keep &= holds
    keys, counts = table.keys[keep], table.counts[keep]
    is_short = bool(tables.offsets[-1] <= PAPER_TOKENS)
    ranking = np.argsort(table.first_seen[keep] if is_short else -counts, kind="stable")
    return Selection(tables, keys[ranking], counts[ranking], size)


def grid_columns(buckets: list[tuple[Ngram, Row]], most: int) -> list[str]:
    """The words that most often follow these rows' words, in the rows' order where they can be."""
    shares: dict[str, float] = {}
    for _, row in buckets:
        for token, count in zip(row.tokens[:most], row.counts, strict=False):
            shares[token] = shares.get(token, 0) + count / row.total
    kept = sorted(shares, key=lambda token: -shares[token])[:most]
    labels = [label[0] for label, _ in buckets]
    if len({*labels, *shares}) <= most:
        kept = [*{*labels, *shares} - {START}]
    return [*filter(kept.__contains__, labels), *sorted(set(kept) - set(labels))]
