"""Whose words a text holds. What is saved or posted must go when one of those sources does."""

from collections.abc import Iterable

from bot.ngram import Choices, Explanation, Model, Origin, Run
from bot.ngram.explain import CANDIDATES_KEPT
from bot.ngram.model import SummedRow
from bot.ngram.provenance import witnesses


def sources_quoted(model: Model, run: Run, made: Explanation) -> frozenset[int]:
    """Those that the text itself came from."""
    labels = [word for word in made.words if word.origin is Origin.BUCKET]
    quoted = witnesses(model, [ngram for word in labels for ngram in (word.ngram, (word.token,))])
    for step in run.steps:
        if step.choices and step.roll:
            quoted |= sources_at(model, step.choices, [step.roll.place])
    return frozenset(quoted | {made.copied.source} if made.copied else quoted)


def sources_offered(model: Model, run: Run) -> set[int]:
    """Those of the rival words that its explanation lists."""
    offered = set[int]()
    for step in run.steps:
        if step.choices:
            listed = range(min(CANDIDATES_KEPT, len(step.choices.counts)))
            offered |= sources_at(model, step.choices, listed)
    return offered


def sources_at(model: Model, choices: Choices, places: Iterable[int]) -> set[int]:
    row = choices.row
    if isinstance(row, SummedRow):  # it knows already, which is far quicker
        return {model.longest(holders).id for holders in {row.holders[at] for at in places}}
    contexts = [choices.context, *(part.context for part in choices.parts)]
    return witnesses(model, [(*context, row.tokens[at]) for at in places for context in contexts])
