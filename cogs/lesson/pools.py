"""Pooling: each student's sentence is one outcome, and the class's tally meets the model's own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.core.writing import Writing, readable_strategy, write_explained
from bot.errors import UserError
from bot.ngram import Model
from bot.ngram.dice import dice_ranges
from bot.steering.options import Options
from bot.text.printing import name_of
from cogs.lesson.figures import exact_prediction
from cogs.lesson.plan import Outcome

BOTS_ROLLS, MEASURED = 30, 200
MOST_BARS = 5
_COPIED, _NEW, _OTHERS = "copied from the text", "not in the text", "any other"


def outcomes_of(pool: str, model: Model, options: Options) -> list[Outcome]:
    """What can happen, and how likely each is."""
    as_run = replace(options, strategy=options.strategy or readable_strategy(model, options))
    if pool == "next word" and as_run.rule.retries:
        raise UserError("second tries would change the chances. Add strategy:plain to `do`.")
    runs = MEASURED if pool == "copied" else BOTS_ROLLS
    keys = [_key(pool, write_explained(model, as_run, seed)) for seed in range(runs)]
    if pool == "copied":
        chances = {key: keys.count(key) / runs for key in (_COPIED, _NEW)}
    else:
        chances = _likeliest_words(model, options)
    bots = Counter(key if key in chances else _OTHERS for key in keys[:BOTS_ROLLS])
    ranges = dice_ranges([*chances.values()])
    return [
        Outcome(key, key if " " in key else name_of(model.spell(key)), chance, str(dice), bots[key])
        for (key, chance), dice in zip(chances.items(), ranges, strict=True)
    ]


def outcome_of(pool: str, outcomes: Sequence[Outcome], writing: Writing) -> int:
    """Its place among the outcomes. The last holds whatever has no bar of its own."""
    keys, key = [each.key for each in outcomes], _key(pool, writing)
    return keys.index(key) if key in keys else len(keys) - 1


def _key(pool: str, writing: Writing) -> str:
    if pool == "copied":
        return _COPIED if writing.explanation.is_all_copied else _NEW
    return next((word.token for word in writing.explanation.words if word.choice), _OTHERS)


def _likeliest_words(model: Model, options: Options) -> dict[str, float]:
    candidates = exact_prediction(model, options).candidates
    chances = {each.token: each.probability for each in candidates[:MOST_BARS]}
    if len(candidates) > MOST_BARS:
        chances.popitem()
        chances[_OTHERS] = max(0, 1 - sum(chances.values()))
    return chances
