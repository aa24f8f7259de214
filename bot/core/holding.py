"""Whose words a text holds. What is saved or posted must go when one of those sources does."""

from collections.abc import Iterable

from bot.ngram import Choices, Explanation, Model, Ngram, Origin, Run
from bot.ngram.explain import CANDIDATES_KEPT
from bot.ngram.model import SummedRow
from bot.ngram.provenance import witnesses


def sources_quoted(model: Model, run: Run, made: Explanation) -> frozenset[int]:
    """Those that the text itself came from."""
    labels = [word for word in made.words if word.origin is Origin.BUCKET]
    quoted = witnesses(model, [ngram for word in labels for ngram in (word.ngram, (word.token,))])
    rolled = [(s.choices, s.roll.place) for s in run.steps if s.choices and s.roll]
    quoted |= _sources_at(model, [(choices, slice(at, at + 1)) for choices, at in rolled])
    return frozenset(quoted | {made.copied.source} if made.copied else quoted)


def sources_offered(model: Model, run: Run) -> set[int]:
    """Those of the rival words that its explanation lists."""
    listed = slice(CANDIDATES_KEPT)
    return _sources_at(model, [(step.choices, listed) for step in run.steps if step.choices])


def _sources_at(model: Model, shown: Iterable[tuple[Choices, slice]]) -> set[int]:
    holders, ngrams = set[int](), list[Ngram]()
    for choices, places in shown:
        if isinstance(row := choices.row, SummedRow):  # it knows already, which is far quicker
            holders.update(row.holders[places])
        else:
            contexts = [choices.context, *(part.context for part in choices.parts)]
            ngrams += [(*context, token) for token in row.tokens[places] for context in contexts]
    return {model.longest(each).id for each in holders} | witnesses(model, ngrams)
