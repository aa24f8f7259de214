"""/compare: the same prompt and the same rolls, with one thing changed."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from discord.ext import commands

from bot.chat import (
    AnyModelName,
    Asker,
    Name,
    Seed,
    slash,
)
from bot.core import Caller, with_model
from bot.core.writing import Writing, keep, parse_options, settle, write_explained
from bot.ngram import TABLE_NAMES, Model, Stop
from bot.ngram.provenance import longest_copy
from bot.ngram.sizes import TableSize, table_size
from bot.ngram.tables import Tables
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.steering.temperature import NAMED, temperature_name
from bot.ui import Card, Menu, Pen, Picture, plural
from bot.ui.plots import line_plot

MANY = 30
_TITLES = {
    "model": "Bigram beside trigram",
    "temperature": "From cold to boiling",
    "context": "From no context to five words",
}


@dataclass(frozen=True)
class Measured:
    """Over MANY runs, of up to 30 tokens."""

    different: int
    forced: float  # the share of steps that had one choice
    copied: float  # the share of tokens that are in their run's longest copy
    longest_copy: float  # in tokens, on average


@dataclass(frozen=True)
class Comparison:
    by: str  # "model", "temperature" or "context"
    samples: dict[str, Writing]
    sizes: dict[int, TableSize]
    measured: dict[str, Measured]  # one sample can mislead


async def make_comparison(
    caller: Caller, options: Options, by: str, seed: int | None, source: str
) -> Comparison:
    made = await with_model(caller, source, _compare, *settle(caller, options, seed), by, source)
    if caller.user is None:  # only the terminal's JSON has them, and they need whole tables
        made = replace(made, sizes=await with_model(caller, source, _table_sizes))
    return replace(made, samples={name: await keep(caller, s) for name, s in made.samples.items()})


def _compare(model: Model, options: Options, seed: int, by: str, source: str) -> Comparison:
    if by == "temperature":
        variants = {name: replace(options, temperature=heat) for name, heat in NAMED.items()}
    else:
        orders = (2, 3) if by == "model" else TABLE_NAMES
        variants = {
            TABLE_NAMES[order]: replace(options, model=TABLE_NAMES[order]) for order in orders
        }
    samples = {
        name: write_explained(model, variant, seed, source) for name, variant in variants.items()
    }
    names = ("cold", "boiling") if by == "temperature" else variants
    measured = {name: _measure(model, variants[name], Random(seed)) for name in names}
    return Comparison(by, samples, {}, measured)


def _table_sizes(model: Model) -> dict[int, TableSize]:
    return {order: table_size(Tables(model), order) for order in (2, 3)}


def _measure(model: Model, options: Options, dice: Random) -> Measured:
    runs = [generate_run(model, replace(options, length=30), dice) for _ in range(MANY)]
    rows = [step.choices.row for run in runs for step in run.steps if step.choices]
    copies = (longest_copy(model, tuple(step.token for step in run.steps)) for run in runs)
    copied = sum(each.length for each in copies if each)
    return Measured(
        different=len({run.text for run in runs}),
        forced=sum(len(row.tokens) == 1 for row in rows) / len(rows),
        copied=copied / sum(len(run.steps) for run in runs),
        longest_copy=copied / MANY,
    )


def comparison_card(pen: Pen, comparison: Comparison) -> Card:
    lines, samples, by = [], comparison.samples, comparison.by
    for name, writing in samples.items():
        made = writing.explanation
        facts = [] if made.stop is Stop.END else [f"Stopped early: {made.stop}"]
        if by != "temperature":
            copied = made.copied.length if made.copied else 0
            facts.insert(0, f"Longest copy: {copied} of {plural(len(made.words), 'token')}")
        text = pen.text(made.text, 250 if by == "context" else 550)
        sees = (
            ""
            if by == "temperature"
            else f": sees {plural(writing.options.predictor.sees, 'word')}"
        )
        lines += [pen.bold(name.capitalize() + sees), pen.quote(text)]
        lines += [pen.small(" · ".join(facts)), ""] if facts else []
    lines += [pen.bold("What to notice"), *_lesson(comparison)]
    first = next(iter(samples.values()))
    model, heat = first.options.model, temperature_name(first.options.temperature)
    lines.append(pen.small(f"{model if by == 'temperature' else heat} · seed {first.seed}"))
    whys: list[tuple[str, int | str]] = [
        (name.capitalize(), each.record) for name, each in samples.items() if each.record
    ]
    menu = Menu("Why these words?", "why", (), whys) if whys else None
    picture = _plot(comparison) if by == "context" else None
    shown = frozenset[int]().union(*(each.quoted for each in samples.values()))
    return Card(
        _TITLES[by], lines, menu=menu, picture=picture, sources=shown, data=_as_data(comparison)
    )


def _lesson(comparison: Comparison) -> list[str]:
    (first, low), *_, (last, high) = comparison.measured.items()
    if comparison.by == "temperature":
        wrote = plural(low.different, "different sentence")
        is_more = high.different > low.different
        return [
            f"In {MANY} tries each, cold wrote {wrote} and boiling {high.different}.",
            "Heat gives rare words their chance." if is_more else "Heat adds no variety here.",
        ]
    less, more = round(low.longest_copy), round(high.longest_copy)
    return [
        f"Over {MANY} tries, the {first} copied about {plural(less, 'token')} in a row from the "
        f"text, and the {last} about {more}.",
        "With more context, more is copied."
        if more > less
        else "More context did not mean more copying here.",
    ]


def _plot(comparison: Comparison) -> Picture:
    measured = comparison.measured.values()
    shares = {
        "copied": [round(100 * each.copied) for each in measured],
        "had no choice": [round(100 * each.forced) for each in measured],
    }
    return line_plot(
        "What more context does", "words of context", "% of tokens", [*range(6)], shares
    )


def _as_data(comparison: Comparison) -> dict[str, object]:
    samples = {}
    for name, writing in comparison.samples.items():
        made = writing.explanation
        samples[name] = {
            "text": made.text,
            "stop": made.stop,
            "copied": made.copied,
            "seed": writing.seed,
        }
    tables = {TABLE_NAMES[order]: size for order, size in comparison.sizes.items()}
    return {"samples": samples, "tables": tables, "measured": comparison.measured}


class Compare(commands.Cog):
    @slash(
        "The same prompt and rolls, with one thing changed",
        by="What to change: the model, the temperature or the context",
    )
    async def compare(
        self,
        asker: Asker,
        by: Literal["model", "temperature", "context"] = "model",
        prompt: str = "",
        model: AnyModelName = "trigram",
        temperature: Name = "normal",
        source: Name = "",
        seed: Seed | None = None,
    ) -> Card:
        options = parse_options(prompt, model, temperature)
        comparison = await make_comparison(asker.caller, options, by, seed, source)
        return comparison_card(asker.pen, comparison)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Compare())
