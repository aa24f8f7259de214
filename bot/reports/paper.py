"""A page of a model in each of its three paper forms: rows, buckets and a grid."""

import numpy as np

from bot.ngram import Model, Ngram, Row
from bot.ngram.tables import BITS, Counts, Tables
from bot.text import START
from bot.text.sentences import Numbers

# A text this short is listed in reading order, as a student's own table would be.
PAPER_TOKENS = 400


def fits_on_paper(model: Model) -> bool:
    return sum(len(source.stream.tokens) for source in model.sources) <= PAPER_TOKENS


def select(
    model: Model, order: int, as_buckets: bool, words: Ngram, with_start: bool
) -> tuple[Numbers, Numbers]:
    """The keys and counts to show, in order: those in which `words` stand, if there are any."""
    tables = Tables(model)
    table, size = tables.table(order), order
    if as_buckets:
        table, size = Counts.of_runs(table.keys >> BITS, table.counts, table.first_seen), order - 1
    keep = table.keys >= (0 if with_start else 1 << BITS * (size - 1))
    if words:
        wanted = tables.key_of(words[:3])
        holds = np.zeros_like(keep)
        for place in range(size - len(words) + 1):
            holds |= table.keys >> BITS * place & (1 << BITS * len(words)) - 1 == wanted
        keep &= holds
    keys, counts = table.keys[keep], table.counts[keep]
    ranking = np.argsort(table.first_seen[keep] if fits_on_paper(model) else -counts, kind="stable")
    return keys[ranking], counts[ranking]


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
