"""Memory, each figure from a process of its own."""

import asyncio
import gc
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random

import psutil

from benchmarks import peers
from benchmarks.measuring import duration, print_table, seconds, verdict
from bot.config import MEGABYTE
from bot.core.adding import add_sources
from bot.core.counting import Material
from bot.core.writing import generate
from bot.steering.options import Options
from bot.store.sources import Place

CAP_MB = 100


def resident_mb():
    gc.collect()
    return psutil.Process().memory_info().rss / MEGABYTE


def _run(job, *arguments):
    return asyncio.run(job(*arguments))


async def alone(job, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return await asyncio.wrap_future(process.submit(_run, job, *arguments))


async def serve(books, database, channels, sentences, cache_mb):
    async with books.scratch(database=database, cache_mb=cache_mb) as caller:
        before = highest = resident_mb()
        for seed in range(sentences):
            await generate(
                replace(caller, place=Place(channels[seed % len(channels)])), Options(), seed
            )
            if seed % 250 == 249:
                highest = max(highest, psutil.Process().memory_info().rss / MEGABYTE)
        return highest - before


async def serve_markovify(folder):
    before = resident_mb()
    chain = peers.markovify_load(folder)
    for _ in range(1_000):
        chain.make_sentence(test_output=False)  # its check adds time, and no memory
    return resident_mb() - before


async def train_file(books, path):
    async with books.scratch() as caller:
        before = resident_mb()
        taken = await seconds(lambda: add_sources(caller, [Material.read(path)]))
        return taken, peak_mb() - before


def peak_mb(process="self"):
    """Linux's own record. getrusage would report the parent's peak, which a child inherits."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / MEGABYTE


def long_text(books, words):
    """The novels again and again, each time with a tenth of their words respelt and their
    order changed in places, so that the rows go on growing as they do in real text."""
    dice, original, text = Random(1), peers.text_of(books.six).split(), []
    while len(text) < words:
        vocabulary = sorted(set(original))
        respelt = {
            word: f"x{len(text) // len(original)}{word}"
            for word in dice.sample(vocabulary, len(vocabulary) // 10)
        }
        text += [
            dice.choice(original) if dice.random() < 0.15 else respelt.get(word, word)
            for word in original
        ]
    return " ".join(text[:words])


async def run(books):
    rows = []
    async with books.scratch() as caller:
        database = caller.services.settings.database
        await add_sources(caller, list(map(Material.read, books.six)))
        with tempfile.TemporaryDirectory() as folder:
            peers.markovify_saved(peers.text_of(books.six), Path(folder))
            theirs = await alone(serve_markovify, Path(folder))
        ours = await alone(serve, books, database, ["700"], 1_000, 500)
        figure = f"{ours:.0f} MB; markovify {theirs:.0f} MB"
        rows.append(
            [
                "added by serving six novels, after 1,000 sentences",
                figure,
                "",
            ]
        )

        words, channels = peers.text_of(books.six).split(), [f"c{n}" for n in range(1_000)]
        for number, channel in enumerate(channels):
            text = " ".join(words[number * 600 :][:8_000])
            await add_sources(replace(caller, place=Place(channel)), [Material.typed(text)])
        added = await alone(serve, books, database, channels, 5_000, CAP_MB)
        work = "1,000 channels of 8,000 words each, 5 sentences from each"
        rows.append(
            [
                work,
                f"{added:.0f} MB added, at most",
                verdict(added <= CAP_MB, f"`cache_mb` = {CAP_MB}"),
            ]
        )

    with tempfile.TemporaryDirectory() as folder:
        results = []
        for words in (1_000_000, 10_000_000):
            path = Path(folder, f"{words}.txt")
            path.write_text(long_text(books, words), "utf-8")
            results.append(min([await alone(train_file, books, path) for _ in range(2)]))
    (short, small), (long, large) = results
    figure = f"{duration(short)} → {duration(long)} ({long / short:.1f}x)"
    rows.append(
        ["training, 1 million → 10 million words: time", figure, verdict(long <= 12 * short, "12x")]
    )
    figure = f"{small:.0f} → {large:.0f} MB ({large / small:.1f}x)"
    rows.append(["the same: peak memory", figure, verdict(large <= 10 * small, "10x")])
    print_table("Memory and scale", ["work", "result", "target"], rows)
