"""The figures in a lesson's text, such as {chance ate a seed}. The model works out each one."""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from bot.chat.typed import split_options
from bot.core import Caller
from bot.core.predicting import Prediction, predict
from bot.core.scoring import score_text
from bot.core.transformer import with_transformer
from bot.core.writing import parse_options
from bot.errors import UserError, shorten
from bot.ngram import Model
from bot.ngram.dice import dice_ranges
from bot.predictors import registered
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.text import write
from bot.text.printing import name_of
from bot.transformer.worker import chance_of, read_text
from bot.ui import percent

FIGURE = re.compile(r"\{(\w+)([^{}]*)\}")
_MOST_LISTED = 10
_OPTIONS = {"model", "temperature", "strategy", "seed"}


def story(model: Model, options: Options, dice: Random) -> str:
    if not model.fits_on_paper:
        raise UserError("this step's text is too long to show.")
    return " ".join(write([*map(model.spell, each.stream.read())]) for each in model.sources)


def count(model: Model, options: Options, dice: Random) -> str:
    prediction, word = _before_the_last_word(model, options)
    return str(sum(each.count for each in prediction.candidates if each.token == word))


def total(model: Model, options: Options, dice: Random) -> str:
    return str(sum(each.used for each in exact_prediction(model, options).candidates))


def chance(model: Model, options: Options, dice: Random) -> str:
    prediction, word = _before_the_last_word(model, options)
    return percent(sum(each.probability for each in prediction.candidates if each.token == word))


def likeliest(model: Model, options: Options, dice: Random) -> str:
    return _name(model, exact_prediction(model, options).candidates[0].token)


def row(model: Model, options: Options, dice: Random) -> str:
    candidates = exact_prediction(model, options).candidates
    return _listed([f"{_name(model, each.token)} ×{each.count}" for each in candidates])


def rolls(model: Model, options: Options, dice: Random) -> str:
    candidates = exact_prediction(model, options).candidates
    ranges = dice_ranges([each.probability for each in candidates])
    pairs = zip(ranges, candidates, strict=True)
    return _listed([f"{own} {_name(model, each.token)}" for own, each in pairs if own.rolls])


def sentence(model: Model, options: Options, dice: Random) -> str:
    return generate_run(model, options, dice).text


def surprise(model: Model, options: Options, dice: Random) -> str:
    return f"{score_text(model, options.prompt).surprise[3]:.2f}"


async def pieces(caller: Caller, text: str) -> str:
    reading = await with_transformer(caller, read_text, text, 1)
    return " | ".join(token.strip() for token in reading.tokens)


async def guess(caller: Caller, text: str) -> str:
    reading = await with_transformer(caller, read_text, text, 1)
    return reading.candidates[0][0].strip() or "a space"


async def odds(caller: Caller, text: str) -> str:
    """In whole numbers, since computers differ in the last digits."""
    prompt, _, word = text.rpartition(" ")
    if not prompt:
        raise UserError("{odds} needs a prompt, and then a word.")
    share = await with_transformer(caller, chance_of, prompt, word)
    return "under 1%" if share < 0.01 else f"{min(share, 0.99):.0%}"


_COUNTED: dict[str, Callable[[Model, Options, Random], str]] = {
    each.__name__: each
    for each in (story, count, total, chance, likeliest, row, rolls, sentence, surprise)
}
_FROM_THE_TRANSFORMER: dict[str, Callable[[Caller, str], Awaitable[str]]] = {
    each.__name__: each for each in (pieces, guess, odds)
}


async def filled_in(caller: Caller, model: Model | None, text: str) -> str:
    figures = {found[0]: await _figure(caller, model, found) for found in FIGURE.finditer(text)}
    return FIGURE.sub(lambda found: figures[found[0]], text)


async def _figure(caller: Caller, model: Model | None, found: re.Match[str]) -> str:
    name, text = found[1], found[2].strip()
    if name in _FROM_THE_TRANSFORMER and text:
        return await _FROM_THE_TRANSFORMER[name](caller, text)
    prompt, typed = split_options(text)
    seed = typed.pop("seed", "1")
    is_known = typed.keys() <= _OPTIONS and typed.get("model", "trigram") in registered()
    if name not in _COUNTED or not is_known or not seed.isdecimal():
        raise UserError(f"{shorten(found[0], 60)} is not a figure that I can work out.")
    if model is None:
        raise UserError(f"{shorten(found[0], 60)} needs a `model`, without `with_class`.")
    options = options_from({"prompt": prompt, **typed})
    return await caller.services.workers.slow(_COUNTED[name], model, options, Random(int(seed)))


def options_from(typed: Mapping[str, object]) -> Options:
    """Those of a command or a figure that decide what is written."""
    wanted = inspect.signature(parse_options).parameters
    options: dict[str, Any] = {name: value for name, value in typed.items() if name in wanted}
    return parse_options(**options)


def exact_prediction(model: Model, options: Options) -> Prediction:
    """A fall-back would give the figures of some other context."""
    prediction = predict(model, options)
    if prediction.history and prediction.context != prediction.history:
        raise UserError(f"nothing follows “{shorten(options.prompt)}” in this step's model.")
    return prediction


def _before_the_last_word(model: Model, options: Options) -> tuple[Prediction, str]:
    context, _, word = options.prompt.rpartition(" ")
    return exact_prediction(model, replace(options, prompt=context)), word.lower()


def _name(model: Model, token: str) -> str:
    return name_of(model.spell(token))


def _listed(items: list[str]) -> str:
    unbroken = (item.replace(" ", "\N{NO-BREAK SPACE}") for item in items[:_MOST_LISTED])
    return ", ".join(unbroken) + ", …" * (len(items) > _MOST_LISTED)
