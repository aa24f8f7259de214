"""What can come next, and the help that a person gets while typing a context."""

from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from bot.core import Caller, with_model
from bot.errors import UserError
from bot.ngram import Candidate, Model, Ngram, Reason
from bot.ngram.explain import MixedRow, candidates_at, rows_of
from bot.ngram.predictor import in_view
from bot.ngram.provenance import witnesses
from bot.ngram.sampling import heat
from bot.ngram.tables import Tables
from bot.steering.generate import (
    check_the_form,
    given_steps,
    history_after,
    predictor_for,
    prompt_steps,
    spell_steps,
)
from bot.steering.options import Options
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
    mix: tuple[MixedRow, ...]
    candidates: list[Candidate]  # all of them, the likeliest first
    unknown: str
    near_spellings: list[str]
    sources: frozenset[int]  # those whose words its chart and its menu show
    record: int | None = None


def predict(model: Model, options: Options, words: list[str] | None = None) -> Prediction:
    """The very choices among which a run with this prompt would make its first roll.

    `words` stand in for the prompt, in a sentence that is being built by hand.
    """
    if options.rule.retries:
        raise UserError(
            f"“{options.strategy}” picks among whole sentences, so it changes no chart. "
            "Try /generate."
        )
    steps = (
        prompt_steps(model, options.prompt)
        if words is None
        else given_steps(model, words[-_LONGEST_BUILT:])
    )
    choices = next(predictor_for(model, options).choices(history_after(steps)), None)
    if choices is None:
        check_the_form(options, steps)
        raise UserError("That strategy strikes out every word here. Try another, or none.")
    weights, (total, mix) = heat(choices.counts, options.temperature), rows_of(choices)
    candidates = candidates_at(choices, range(len(weights)), weights, sum(weights))
    candidates.sort(key=lambda each: -each.probability)
    history, spellings = (
        in_view(history_after(steps), options.predictor.sees),
        spell_steps(model, steps),
    )
    unknown = next((token for token in history[::-1] if not model.knows(token)), "")
    near = near_spellings(model, unknown) if unknown else []
    contexts = {choices.context, *(row.context for row in mix)}
    offered = [(*context, each.token) for each in candidates[:IN_MENU] for context in contexts]
    return Prediction(
        options=options,
        text=write(spellings),
        words=spellings,
        history=history,
        context=choices.context,
        reason=choices.reason,
        total=total,
        mix=mix,
        candidates=candidates,
        unknown=unknown,
        near_spellings=near,
        sources=frozenset(witnesses(model, [*offered, *zip(near)])),
    )


def near_spellings(model: Model, word: str) -> list[str]:
    """The closest spellings that the model knows. Few typing slips change both ends of a word."""
    alike = [
        known
        for known in Tables(model).words
        if abs(len(known) - len(word)) <= 2 and (known[0] == word[0] or known[-1] == word[-1])
    ]
    return get_close_matches(word, [*filter(is_word, alike)], cutoff=0.65)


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
