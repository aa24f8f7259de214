"""The same prompt and the same rolls, with one thing changed."""

from dataclasses import dataclass, replace
from random import Random

from bot.ngram import Model
from bot.ngram.provenance import longest_copy
from bot.ngram.tables import Tables
from bot.reports.statistics import TableSize, table_size
from bot.steering.generate import generate_run
from bot.steering.options import TABLE_NAMES, Options
from bot.steering.temperature import NAMED
from bot.usecases.common import Caller, with_model
from bot.usecases.generate import Writing, keep, settle, write_explained

MANY = 30


@dataclass(frozen=True)
class Comparison:
    by: str  # "model" or "temperature"
    samples: dict[str, Writing]
    sizes: dict[int, TableSize]
    # One sample can mislead, so MANY more are measured for the first setting and the last: the
    # share of tokens in the longest copy, or by temperature how many differ.
    measured: dict[str, float]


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
    first, *_, last = variants
    measured = {name: _measure(model, variants[name], by, Random(seed)) for name in (first, last)}
    sizes = {order: table_size(Tables(model), order) for order in (2, 3)}
    return Comparison(by, samples, sizes, measured)


def _measure(model: Model, options: Options, by: str, dice: Random) -> float:
    runs = [generate_run(model, replace(options, length=30), dice) for _ in range(MANY)]
    if by == "temperature":
        return len({run.text for run in runs})
    copies = (longest_copy(model, tuple(step.token for step in run.steps)) for run in runs)
    return sum(each.length for each in copies if each) / sum(len(run.steps) for run in runs)
