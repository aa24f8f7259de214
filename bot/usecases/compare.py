"""The same prompt and the same rolls, with one thing changed."""

from dataclasses import dataclass, replace

from bot.ngram import Model
from bot.ngram.tables import Tables
from bot.reports.statistics import TableSize, table_size
from bot.steering.options import TABLE_NAMES, Options
from bot.steering.temperature import NAMED
from bot.usecases.common import Caller, with_model
from bot.usecases.generate import Writing, keep, settle, write_explained


@dataclass(frozen=True)
class Comparison:
    by: str  # "model" or "temperature"
    samples: dict[str, Writing]
    sizes: dict[int, TableSize]


async def compare(
    caller: Caller, options: Options, by: str, seed: int | None, source: str
) -> Comparison:
    made = await with_model(caller, source, _compare, *settle(caller, options, seed), by, source)
    return replace(made, samples={name: await keep(caller, s) for name, s in made.samples.items()})


def _compare(model: Model, options: Options, seed: int, by: str, source: str) -> Comparison:
    if by == "model":
        variants = {TABLE_NAMES[order]: replace(options, order=order) for order in (2, 3)}
    else:
        variants = {name: replace(options, temperature=heat) for name, heat in NAMED.items()}
    samples = {
        name: write_explained(model, variant, seed, source) for name, variant in variants.items()
    }
    return Comparison(by, samples, {order: table_size(Tables(model), order) for order in (2, 3)})
