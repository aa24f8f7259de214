"""Training and writing, beside markovify, rustling and nltk.lm."""

import gc
import tempfile
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from benchmarks import peers
from benchmarks.measuring import best, print_table, seconds, versus
from bot.cli.terminal import read_file
from bot.ngram.options import Options
from bot.usecases.adding import add_sources
from bot.usecases.finding import find_model
from bot.usecases.generate import generate, start_walk, write
from bot.usecases.services import Services

EXPLAINED, IN_BULK = 1_000, 10_000


async def time_training(books, paths):
    async with books.scratch() as caller:
        gc.collect()
        return await seconds(lambda: add_sources(caller, list(map(read_file, paths))))


async def training(books, name, paths, folder):
    """They take turns, so that a slow spell on the machine falls on all alike."""
    text, rounds = peers.text_of(paths), []
    for _ in range(7):
        ours = await time_training(books, paths)
        markovify = await best(lambda: peers.markovify_saved(text, folder), 1)
        rounds.append((ours, markovify, await best(lambda: peers.rustling_in_memory(text), 1)))
    ours, markovify, rustling = map(min, zip(*rounds, strict=True))
    work = f"train, {name}"
    return [
        versus(work, ours, "markovify", markovify, 5),
        versus(work, ours, "rustling", rustling, 2),
        versus(work, ours, "nltk.lm", await best(lambda: peers.nltk_in_memory(text), 1)),
    ]


async def first_sentence(books, folder):
    async with books.scratch() as caller:
        await add_sources(caller, list(map(read_file, books.six)))
        settings = caller.services.settings
        times = []
        for seed in range(9):
            gc.collect()
            started = perf_counter()
            services = await Services.open(settings)
            await generate(replace(caller, services=services), Options(), seed)
            times.append(perf_counter() - started)
            await services.close()
    theirs = await best(lambda: peers.markovify_load(folder).make_sentence(), 3)
    return [
        versus("first sentence from disk, six novels", sorted(times)[4], "markovify", theirs, 100)
    ]


async def writing(books, name, paths, folder):
    """A first pass sums the rows that it needs. Warm means a later pass over the same seeds."""
    async with books.scratch() as caller:
        await add_sources(caller, list(map(read_file, paths)))
        model = await find_model(caller)
    chain = peers.markovify_load(folder)

    def explained():
        for seed in range(EXPLAINED):
            write(start_walk(model, Options(), seed), seed)

    def in_bulk():
        walk = start_walk(model, Options(), 0)
        for _ in range(IN_BULK):
            walk.run()

    def theirs(times, **settings):
        for _ in range(times):
            chain.make_sentence(**settings)

    first, warm = [await best(explained, runs) / EXPLAINED for runs in (1, 4)]
    default = await best(lambda: theirs(300), 1) / 300
    model.drop_caches()
    first_bulk, bulk = [await best(in_bulk, runs) / IN_BULK for runs in (1, 5)]
    chain.compile(inplace=True)
    compiled = await best(lambda: theirs(IN_BULK, test_output=False)) / IN_BULK
    return [
        versus(f"warm sentence with its explanation, {name}", warm, "markovify", default, 10),
        versus("the same, first pass", first, "markovify", default),
        versus(f"warm sentences in bulk, {name}", bulk, "compiled markovify", compiled, 2),
        versus("the same, first pass", first_bulk, "compiled markovify", compiled),
    ]


async def run(books):
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, paths in (("one novel", books.one), ("six novels", books.six)):
            rows += await training(books, name, paths, Path(scratch))
            rows += await writing(books, name, paths, Path(scratch))
        rows += await first_sentence(books, Path(scratch))
    print_table("Beside the peers", ["work", "Prattle", "peer", "faster by", "target"], rows)
