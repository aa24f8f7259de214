"""/model show: how full a model's tables are, and what that means for what it can write."""

from dataclasses import dataclass

import numpy as np

from bot.ngram import TABLE_NAMES, Model, Ngram
from bot.ngram.sizes import TableSize, table_size
from bot.ngram.tables import Tables
from bot.text.sentences import Flags
from bot.ui import Button, Card, Pen, percent, plural
from bot.ui.plots import line_plot

_EXAMPLES, _PLOT_POINTS = 3, 60


@dataclass(frozen=True)
class Statistics:
    tokens: int
    sentences: int
    vocabulary: int
    sizes: dict[int, TableSize]
    always: list[tuple[Ngram, int]]  # the commonest trigrams whose pair leads nowhere else
    most_choice: list[tuple[Ngram, int]]
    unseen_share: dict[int, float]
    sentences_with_unseen_pair: float
    tokens_read: list[int]
    growth: dict[int, list[int]]  # rows after each of those


def statistics(model: Model) -> Statistics:
    # These are facts about the text, which a weight or a reward does not change.
    model = model.without_weights()
    tables = Tables(model)
    tokens = int(tables.offsets[-1])
    read = np.unique(np.linspace(0, tokens, _PLOT_POINTS + 1).round().astype(int))
    first_seen = {
        order: tables.table(order).first_seen[tables.without_start(order)] for order in (2, 3)
    }
    openings = np.concatenate(
        [
            np.array(s.stream.openings) + at
            for s, at in zip(model.sources, tables.offsets, strict=False)
        ]
    )
    once = tables.table(2).first_seen[_inside_sentences(tables, 2) & (tables.table(2).counts == 1)]
    with_new_pair = np.unique(np.maximum(np.searchsorted(openings, once, "right"), 1))
    return Statistics(
        tokens=tokens,
        sentences=len(openings),
        vocabulary=len(tables.words) - 1,
        sizes={order: table_size(tables, order) for order in (2, 3)},
        always=_always(tables),
        most_choice=_most_choice(tables),
        unseen_share={order: _unseen_share(tables, order) for order in (2, 3)},
        sentences_with_unseen_pair=len(with_new_pair) / len(openings),
        tokens_read=read.tolist(),
        growth={
            order: np.searchsorted(np.sort(seen) + order, read, "right").tolist()
            for order, seen in first_seen.items()
        },
    )


def _unseen_share(tables: Tables, order: int) -> float:
    """Good and Turing's estimate: what was seen only once would be unseen, had it come last."""
    counts = tables.table(order).counts[_inside_sentences(tables, order)]
    return float((counts == 1).sum() / counts.sum()) if len(counts) else 1.0


def _inside_sentences(tables: Tables, order: int) -> Flags:
    inside: Flags = tables.within_sentence(order) & (tables.columns(order)[0] != 0)
    return inside


def _always(tables: Tables) -> list[tuple[Ngram, int]]:
    choices, rows = tables.buckets(3).counts, tables.without_start(3)
    forced = rows[np.repeat(choices == 1, choices)]
    best = forced[np.argsort(-tables.table(3).counts[forced], kind="stable")[:_EXAMPLES]]
    return list(tables.rows(3, best))


def _most_choice(tables: Tables) -> list[tuple[Ngram, int]]:
    buckets = tables.buckets(3)
    has_choice = buckets.counts > 1
    keys, choices = buckets.keys[has_choice], buckets.counts[has_choice]
    best = np.argsort(-choices, kind="stable")[:_EXAMPLES]
    return list(zip(tables.ngrams(keys[best], 2), choices[best].tolist(), strict=True))


def statistics_card(pen: Pen, facts: Statistics) -> Card:
    lines = [
        f"{plural(facts.tokens, 'token')} in {plural(facts.sentences, 'sentence')}. "
        f"The vocabulary is {plural(facts.vocabulary, 'different token')}.",
        "",
        pen.bold("How many different pairs and triples has it seen?"),
    ]
    for order, size in facts.sizes.items():
        share = f" ({percent(size.rows / size.possible)})" if size.rows else ""
        name = TABLE_NAMES[order].title()
        lines.append(f"{name}s: {size.rows:,} out of {size.possible:,} possible{share}.")

    pairs = facts.sizes[3]
    lines += ["", pen.bold("Which pairs always lead to the same word?")]
    lines.append(
        f"{pairs.forced:,} of {plural(pairs.contexts, 'pair')}"
        + (", such as:" if facts.always else ".")
    )
    lines += [
        f"{pen.step(ngram[:-1], ngram[-1])} ({plural(n, 'time')})" for ngram, n in facts.always
    ]
    lines += ["", pen.bold("Which offer the most choice?")]
    lines += [f"{pen.phrase(pair)} → {n:,} choices" for pair, n in facts.most_choice] or [
        "None has a choice."
    ]

    rows = {TABLE_NAMES[order]: counts for order, counts in facts.growth.items()}
    half, unseen = len(facts.tokens_read) // 2, round(100 * facts.sentences_with_unseen_pair)
    lines += [
        "",
        pen.bold("Has it seen enough?"),
        f"Out of 100 new sentences like these, about {unseen} would have a pair that it has never "
        "seen.",
        f"Halfway through the text it had {plural(rows['trigram'][half], 'trigram row')}, and at "
        f"the end {rows['trigram'][-1]:,}.",
    ]
    shares = (percent(facts.unseen_share[order]) for order in (2, 3))
    buttons = [Button("How do we know?", "unseen-sum", (*shares,))]
    picture = line_plot("How the tables grew", "tokens read", "rows", facts.tokens_read, rows)
    return Card("This channel's model", lines, buttons, picture=picture, data=facts)


def estimate_card(pen: Pen, pairs: str, triples: str) -> Card:
    lines = [
        "Pretend that one sentence of the text is new. If it has a pair that is in the text only "
        "once, the rest of the text would never have shown that pair.",
        f"By the same test, {pairs} of the pairs and {triples} of the triples in new text would be "
        "unseen. This is called the Good-Turing estimate.",
        pen.small("The card's figures leave out ‹start› rows, weights and rewards."),
    ]
    return Card("Guessing what is missing", lines)
