"""The same prompt and the same rolls, with one thing changed."""

from dataclasses import dataclass, replace

from bot.ngram.model import Model
from bot.ngram.options import TABLE_NAMES, Options
from bot.ngram.statistics import TableSize, table_size
from bot.ngram.tables import tables_of
from bot.ngram.temperature import NAMED
from bot.usecases.caller import Caller
from bot.usecases.finding import find_model
from bot.usecases.generate import Writing, settle, start_walk, write


@dataclass(frozen=True)
class Comparison:
    by: str  # "model" or "temperature"
    samples: dict[str, Writing]
    sizes: dict[int, TableSize]


async def compare(
    caller: Caller, options: Options, by: str, seed: int | None, source: str
) -> Comparison:
    model = await find_model(caller, source)
    return await caller.think(_compare, model, *settle(caller, options, seed), by, source)


def _compare(model: Model, options: Options, seed: int, by: str, source: str) -> Comparison:
    if by == "model":
        variants = {TABLE_NAMES[order]: replace(options, order=order) for order in (2, 3)}
    else:
        variants = {name: replace(options, temperature=heat) for name, heat in NAMED.items()}
    samples = {
        name: write(start_walk(model, variant, seed), seed, source)
        for name, variant in variants.items()
    }
    return Comparison(by, samples, {order: table_size(tables_of(model), order) for order in (2, 3)})
