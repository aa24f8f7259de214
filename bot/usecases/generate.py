"""Writing sentences, each with the record of why its words were chosen."""

import secrets
from dataclasses import dataclass, replace
from random import Random

from bot.ngram.explain import Explanation, explain, order_is_idle, sources_shown
from bot.ngram.generate import Walk
from bot.ngram.guided import GuidedLessonWalk, GuidedWalk
from bot.ngram.lesson import LessonWalk
from bot.ngram.model import Model
from bot.ngram.options import ORDERS, Options
from bot.ngram.strategies import parse_strategy
from bot.ngram.temperature import parse_temperature
from bot.usecases.caller import Caller
from bot.usecases.finding import find_model, pinned
from bot.usecases.saving import save


@dataclass(frozen=True)
class Writing:
    options: Options
    seed: int
    explanation: Explanation
    source: str = ""  # the one source used, by its number
    voice: str = ""  # the title of that source
    order_is_idle: bool = False  # the other order would have offered the same chances
    is_reply: bool = False
    note: str = ""  # how a reply was picked
    sources: frozenset[int] = frozenset()  # those whose words it holds


def parse_options(
    prompt: str = "",
    model: str = "trigram",
    temperature: str = "normal",
    strategy: str = "",
    sentences: int = 1,
    method: str = "sentence",
) -> Options:
    """From the options as they are typed, in Discord and in the terminal alike."""
    rule = parse_strategy(strategy).name if strategy.strip() not in ("", "none") else ""
    prompt = prompt.encode(errors="replace").decode()
    return Options(prompt, ORDERS[model], parse_temperature(temperature), sentences, method, rule)


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(999_999) + 1 if seed is None else seed  # short enough for a phone


def settle(caller: Caller, options: Options, seed: int | None) -> tuple[Options, int]:
    """Fill in the host's length limit, and a seed."""
    return replace(options, length=caller.services.settings.sentence_tokens), seed_or_new(seed)


def start_walk(model: Model, options: Options, seed: int) -> Walk:
    if options.method == "lesson":
        return (GuidedLessonWalk if options.strategy else LessonWalk)(model, options, Random(seed))
    return (GuidedWalk if options.strategy else Walk)(model, options, Random(seed))


def write(walk: Walk, seed: int, source: str = "") -> Writing:
    model, run = walk.model, walk.run()
    voice = model.sources[0].title if source else ""
    made, is_idle = explain(model, run), order_is_idle(model, run)
    shown = frozenset(sources_shown(model, made) | ({model.sources[0].id} if source else set()))
    return Writing(walk.options, seed, made, pinned(model, source), voice, is_idle, sources=shown)


async def save_writing(caller: Caller, writing: Writing) -> int | None:
    return await save(caller, writing, writing.sources, prompt=writing.options.prompt)


async def generate(
    caller: Caller, options: Options, seed: int | None = None, source: str = ""
) -> Writing:
    model = await find_model(caller, source)
    options, chosen_seed = settle(caller, options, seed)
    is_quick = options.method == "sentence" and not options.strategy and options.sentences <= 3
    think = caller.services.workers.quick if is_quick else caller.think
    return await think(lambda: write(start_walk(model, options, chosen_seed), chosen_seed, source))
