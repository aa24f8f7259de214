"""What a change costs in a full channel, and how quick a playful answer is."""

from dataclasses import replace
from functools import partial
from random import Random
from statistics import median
from time import perf_counter

from benchmarks import peers
from benchmarks.measuring import duration, print_table, seconds, verdict
from bot.core import removing
from bot.core.adding import add_sources, corpus_materials
from bot.core.counting import Material
from bot.core.writing import generate
from bot.steering.options import Options
from bot.store.sources import Place
from cogs.reply.replying import reply
from cogs.train.training import train

SUBJECTS = "pizza TikTok chemistry football homework cats rain Darcy buses naps".split() * 10


def sentences_of(books, how_many):
    text = " ".join(peers.text_of([books.path("sherlock-holmes")]).split())
    return Random(1).sample(
        [f"{each}." for each in text.split(". ") if 10 <= each.count(" ") <= 25], how_many
    )


async def change_then_generate(caller, texts):
    added_in, removed_in = [], []
    for seed, text in enumerate(texts):
        started = perf_counter()
        [added] = (await train(caller, [Material.typed(text)])).added
        await generate(caller, Options(), seed)
        added_in.append(perf_counter() - started)

        started = perf_counter()
        await removing.remove(caller, str(added.source))
        await generate(caller, Options(), seed + 10_000)
        removed_in.append(perf_counter() - started)
    return median(added_in), median(removed_in)


async def small_changes(books):
    texts = sentences_of(books, 701)
    async with books.scratch(user=1) as caller:
        operator = replace(caller, user=None)
        await add_sources(
            operator, [*map(Material.read, books.six), *map(Material.typed, texts[:500])]
        )
        novels = replace(caller, place=Place("novels"))
        await add_sources(replace(novels, user=None), list(map(Material.read, books.six)))
        results = [await change_then_generate(where, texts[501:]) for where in (caller, novels)]
    return [
        [
            f"{verb} a sentence, then generate: six novels and 500 small sources",
            f"{duration(full)}; the novels alone {duration(bare)} ({full / bare:.1f}x)",
            verdict(full <= 5 * bare, "5x"),
        ]
        for verb, full, bare in zip(("add", "remove"), *results, strict=True)
    ]


async def second_channel(books):
    async with books.scratch(user=1) as caller:
        database = caller.services.models

        async def pick(channel):
            here = replace(caller, place=Place(channel))
            await train(here, await corpus_materials(here, "pride-and-prejudice"))

        async def size():
            return (
                await database.reader.execute(
                    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                )
            )[0][0]

        await add_sources(caller, await corpus_materials(caller, "emma"))  # starts the worker
        first, before = await seconds(lambda: pick("first")), await size()
        later = median([await seconds(lambda n=n: pick(f"later {n}")) for n in range(100)])
        more = (await size() - before) / 100
    figure = f"{duration(later)} after {duration(first)}; {more:.0f} bytes more (mean of 100)"
    return [
        [
            "a library corpus into a second channel",
            figure,
            verdict(later < first / 10 and more < 10_000, "a tenth, 10 kB"),
        ]
    ]


async def replies(books):
    async with books.scratch(user=1) as caller:
        await add_sources(replace(caller, user=None), list(map(Material.read, books.six)))
        first, *times = [
            await seconds(partial(reply, caller, f"i like {each}")) for each in SUBJECTS
        ]
    warm = f"median {duration(median(times))}, slowest {duration(max(times))}"
    return [
        ["/reply on six novels, a channel's first", duration(first), verdict(first < 1, "1 s")],
        [f"the next {len(times)}", warm, verdict(max(times) < 0.1, "100 ms")],
    ]


async def run(books):
    rows = [*await small_changes(books), *await second_channel(books), *await replies(books)]
    print_table("Changes and replies", ["work", "result", "target"], rows)
