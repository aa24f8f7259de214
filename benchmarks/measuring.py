"""What the benchmarks share: timing, scratch databases and Markdown tables."""

import gc
import inspect
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.config import load_settings
from bot.core.caller import Caller
from bot.core.services import Services
from bot.sources.catalogue import catalogue
from bot.store.sources import Place

NOWHERE = "http://127.0.0.1:9/{id}"  # a benchmark never downloads


@dataclass(frozen=True)
class Books:
    folder: Path

    def path(self, name):
        return self.folder / f"pg{catalogue()[name].gutenberg}.txt"

    @property
    def one(self):
        return [self.path("pride-and-prejudice")]

    @property
    def six(self):
        return [self.path(name) for name in catalogue()["austen"].parts]

    @asynccontextmanager
    async def scratch(self, user=None, **settings):
        """A Caller on a new database. With no user, it is the terminal's."""
        with tempfile.TemporaryDirectory() as folder:
            places = {"database": f"{folder}/prattle.db", "books_folder": str(self.folder)}
            services = await Services.open(load_settings(mirror=NOWHERE, **places | settings))
            try:
                yield Caller(services, Place("700"), user)
            finally:
                await services.close()


async def seconds(work):
    started = time.perf_counter()
    if inspect.isawaitable(result := work()):
        await result
    return time.perf_counter() - started


async def once(work):
    gc.collect()
    return await seconds(work)


async def in_turns(*timers):
    """The best of seven from each. They take turns, so that a slow spell falls on all alike."""
    rounds = [[await timer() for timer in timers] for _ in range(7)]
    return [min(times) for times in zip(*rounds, strict=True)]


def duration(time_taken):
    unit, size = (
        ("s", 1) if time_taken >= 1 else ("ms", 1e-3) if time_taken >= 1e-3 else ("µs", 1e-6)
    )
    value = time_taken / size
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"


def verdict(is_met, target):
    return f"{target}: {'met' if is_met else '**missed**'}"


def versus(work, ours, peer, theirs, target=None):
    goal = verdict(theirs / ours >= target, f"{target}x") if target else ""
    return [work, duration(ours), f"{peer} {duration(theirs)}", f"{theirs / ours:,.1f}x", goal]


def print_table(title, heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    print(
        f"\n### {title}\n",
        *("| " + " | ".join(line) + " |" for line in lines),
        sep="\n",
        flush=True,
    )
