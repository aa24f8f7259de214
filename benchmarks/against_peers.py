"""Training and writing, beside markovify, rustling and nltk.lm."""

import gc
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import peers
from benchmarks.measuring import in_turns, once, print_table, versus
from bot.core.adding import add_sources
from bot.core.counting import Material
from bot.core.finding import with_model
from bot.core.services import Services
from bot.core.writing import generate, generate_many, write_explained
from bot.steering.options import Options

SENTENCES = 1_000
_MARKOVIFY_PROCESS = """import sys, markovify
print(markovify.Text.from_json(open(sys.argv[1]).read()).make_sentence())"""


async def time_training(books, paths):
    async with books.scratch() as caller:
        return await once(lambda: add_sources(caller, list(map(Material.read, paths))))


async def training(books, name, paths, folder):
    text = peers.text_of(paths)
    ours, markovify, rustling = await in_turns(
        partial(time_training, books, paths),
        partial(once, lambda: peers.markovify_saved(text, folder)),
        partial(once, lambda: peers.rustling_in_memory(text)),
    )
    work = f"train, {name}"
    return [
        versus(work, ours, "markovify", markovify, 3),
        versus(work, ours, "rustling", rustling, 2),
        versus(work, ours, "nltk.lm", await once(lambda: peers.nltk_in_memory(text))),
    ]


@asynccontextmanager
async def restarted(caller):
    services = await Services.open(caller.services.settings)
    yield replace(caller, services=services)
    await services.close()


async def from_disk(caller, work, seed=0):
    """From opening the databases until the work is done."""
    gc.collect()
    started = perf_counter()
    async with restarted(caller) as fresh:
        await work(fresh, seed)
        return perf_counter() - started


async def writing(caller, name, folder, target, bulk_target):
    async def explained(caller, _):
        def write_all(model):
            for seed in range(SENTENCES):
                write_explained(model, Options(), seed)

        await with_model(caller, "", write_all)

    async def text_only(caller, seed):
        await generate_many(caller, Options(), seed, "", SENTENCES, lambda *run: None, "text")

    def markovify_at_its_best(compiled):
        chain = peers.markovify_load(folder)
        if compiled:
            chain.compile(inplace=True)
        for _ in range(SENTENCES):
            chain.make_sentence(test_output=False)

    async def markovify_by_default():
        chain = peers.markovify_load(folder)
        return await once(lambda: [chain.make_sentence() for _ in range(300)]) / 300

    each, default = await in_turns(partial(from_disk, caller, explained), markovify_by_default)
    all_of_them, *theirs = await in_turns(
        partial(from_disk, caller, text_only),
        partial(once, lambda: markovify_at_its_best(compiled=False)),
        partial(once, lambda: markovify_at_its_best(compiled=True)),
    )
    quickest = min(theirs)
    return [
        versus(
            f"a sentence with its explanation, {name}",
            each / SENTENCES,
            "markovify",
            default,
            target,
        ),
        versus(
            f"1,000 sentences from disk, {name}", all_of_them, "markovify", quickest, bulk_target
        ),
    ]


async def starting(caller, folder):
    async def first_sentence():
        """The median over several seeds, since a sentence may be short or long."""

        def write_one(fresh, seed):
            return generate(fresh, Options(), seed)

        return median([await from_disk(caller, write_one, seed) for seed in range(15)])

    def python(*arguments):
        command = [sys.executable, *arguments]
        return partial(once, lambda: subprocess.run(command, capture_output=True, check=True))

    ours, theirs = await in_turns(
        first_sentence, partial(once, lambda: peers.markovify_load(folder).make_sentence())
    )
    database = caller.services.settings.database
    whole, their_whole = await in_turns(
        python("-m", "bot", "generate", "--db", database, "--channel", "700"),
        python("-c", _MARKOVIFY_PROCESS, folder / "trigram.json"),
    )
    return [
        versus("first sentence from disk, six novels", ours, "markovify", theirs, 100),
        versus(
            "`prattle generate` as a whole process, six novels", whole, "markovify", their_whole, 6
        ),
    ]


async def run(books):
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, paths, *targets in (
            ("one novel", books.one, 3, 1),
            ("six novels", books.six, 10, 2),
        ):
            rows += await training(books, name, paths, Path(scratch))
            async with books.scratch() as caller:
                await add_sources(caller, list(map(Material.read, paths)))
                rows += await writing(caller, name, Path(scratch), *targets)
                rows += await starting(caller, Path(scratch)) if paths == books.six else []
    print_table("Beside the peers", ["work", "Prattle", "peer", "faster by", "target"], rows)
