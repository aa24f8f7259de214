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
class Measured:
    """Over MANY runs, of up to 30 tokens."""

    different: int
    forced: float  # the share of steps that had one choice
    copied: float  # the share of tokens that are in their run's longest copy


@dataclass(frozen=True)
class Comparison:
    by: str  # "model", "temperature" or "context"
    samples: dict[str, Writing]
    sizes: dict[int, TableSize]
    measured: dict[str, Measured]  # one sample can mislead


async def compare(
    caller: Caller, options: Options, by: str, seed: int | None, source: str
) -> Comparison:
    made = await with_model(caller, source, _compare, *settle(caller, options, seed), by, source)
    return replace(made, samples={name: await keep(caller, s) for name, s in made.samples.items()})


def _compare(model: Model, options: Options, seed: int, by: str, source: str) -> Comparison:
    if by == "temperature":
        variants = {name: replace(options, temperature=heat) for name, heat in NAMED.items()}
    else:
        orders = (2, 3) if by == "model" else TABLE_NAMES
        variants = {TABLE_NAMES[order]: replace(options, order=order) for order in orders}
    samples = {
        name: write_explained(model, variant, seed, source) for name, variant in variants.items()
    }
    names = ("cold", "boiling") if by == "temperature" else variants
    measured = {name: _measure(model, variants[name], Random(seed)) for name in names}
    sizes = {order: table_size(Tables(model), order) for order in (2, 3)}
    return Comparison(by, samples, sizes, measured)


def _measure(model: Model, options: Options, dice: Random) -> Measured:
    runs = [generate_run(model, replace(options, length=30), dice) for _ in range(MANY)]
    rows = [step.choices.row for run in runs for step in run.steps if step.choices]
    copies = (longest_copy(model, tuple(step.token for step in run.steps)) for run in runs)
    return Measured(
        different=len({run.text for run in runs}),
        forced=sum(len(row.tokens) == 1 for row in rows) / len(rows),
        copied=sum(each.length for each in copies if each) / sum(len(run.steps) for run in runs),
    )
