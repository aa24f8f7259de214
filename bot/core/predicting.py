"""What can come next, and the help that a person gets while typing a context."""

from dataclasses import dataclass
from itertools import islice

from bot.core import Caller, with_model
from bot.errors import UserError
from bot.ngram import Candidate, Model, Ngram, Reason
from bot.ngram.predictor import in_view
from bot.ngram.provenance import witnesses
from bot.ngram.tables import Tables
from bot.steering.generate import (
    given_steps,
    history_after,
    predictor_for,
    prompt_steps,
    spell_steps,
)
from bot.steering.options import Options
from bot.steering.temperature import chances
from bot.steering.typed import typed_tokens
from bot.text import END, START, is_word, write

IN_MENU = 25
_LONGEST_BUILT = 200


@dataclass(frozen=True)
class Prediction:
    options: Options
    text: str
    words: list[str]
    history: Ngram
    context: Ngram
    reason: Reason
    total: int
    candidates: list[Candidate]  # all of them, the likeliest first
    unknown: str
    near_spellings: list[str]
    sources: frozenset[int]  # those whose words its chart and its menu show
    record: int | None = None


def predict(model: Model, options: Options, words: list[str] | None = None) -> Prediction:
    """The very choices among which a run with this prompt would make its first roll.

    `words` stand in for the prompt, in a sentence that is being built by hand.
    """
    if options.strategy == "short":
        raise UserError(
            "“short” picks among whole sentences, so it changes no chart. Try /generate."
        )
    steps = (
        prompt_steps(model, options.prompt)
        if words is None
        else given_steps(model, words[-_LONGEST_BUILT:])
    )
    choices = next(predictor_for(model, options).choices(history_after(steps)), None)
    if choices is None:
        raise UserError("That strategy strikes out every word here. Try another, or none.")
    row, likelihoods = choices.row, chances(choices.counts, options.temperature)
    candidates = list(map(Candidate, row.tokens, row.counts, likelihoods, choices.counts))
    candidates.sort(key=lambda each: -each.probability)
    history, spellings = in_view(history_after(steps), options.order), spell_steps(model, steps)
    unknown = next((token for token in history[::-1] if not model.entry(token).holders), "")
    near = near_spellings(model, unknown) if unknown else []
    offered = [(*choices.context, each.token) for each in candidates[:IN_MENU]]
    return Prediction(
        options=options,
        text=write(spellings),
        words=spellings,
        history=history,
        context=choices.context,
        reason=choices.reason,
        total=row.total,
        candidates=candidates,
        unknown=unknown,
        near_spellings=near,
        sources=frozenset(witnesses(model, [*offered, *zip(near)])),
    )


def near_spellings(model: Model, word: str) -> list[str]:
    from rapidfuzz import distance, process

    words = Tables(model).words
    near = process.extract(word, words, scorer=distance.OSA.distance, score_cutoff=2, limit=30)
    near.sort(key=lambda found: (found[1], -model.frequency(found[0])))
    return [found for found, edits, _ in near if is_word(found) and edits < len(word)][:3]


async def complete_context(caller: Caller, typed: str, most: int) -> list[str]:
    """Finish the word being typed, or after a space offer the next, the likeliest first."""
    return await with_model(caller, "", _completions, typed, most, quick=True)


def _completions(model: Model, typed: str, most: int) -> list[str]:
    finished, _, partial = typed.rpartition(" ")
    history = typed_tokens(model, finished)[-2:]
    contexts = [history, history[-1:], ()] if history else [(START,), ()]
    start = partial.lower().replace("’", "'")
    found: dict[str, None] = {}
    for context in contexts:
        fitting = (t for t in model.row(context).tokens if t.startswith(start) and t != END)
        found |= dict.fromkeys(islice(fitting, most))
        if len(found) >= most or (found and not partial):
            break
    return [f"{finished} {model.spell(token)}".strip() for token in islice(found, most)]
