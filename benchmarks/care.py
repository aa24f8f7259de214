"""The figures in docs/care.md: python -m benchmarks.care

Each message goes the whole way through /reply, with the real listener.
"""

import asyncio
import tempfile
import tomllib
from collections import Counter
from contextlib import asynccontextmanager
from itertools import chain
from pathlib import Path
from statistics import median
from time import perf_counter

import click

from benchmarks.measuring import duration, print_table
from bot.config import load_settings
from bot.core import Caller, CareError, Said, Services, check_for_danger
from bot.core.adding import add_sources, corpus_materials
from bot.core.care import danger_in, hear
from bot.errors import UserError
from bot.store.sources import Place
from bot.text.blank import own_words
from cogs.reply.reading import read
from cogs.reply.replying import reply

HELD_OUT = Path(__file__).parent / "held_out/messages.toml"
DANGERS = ("self_harm", "abuse", "bullying", "violence", "eating")


def read_sets(path):
    tables = tomllib.loads(path.read_text("utf-8"))
    return {
        name: {
            key: [*filter(None, map(str.strip, text.splitlines()))] for key, text in each.items()
        }
        for name, each in tables.items()
    }


async def answer(caller, message):
    """The kind that it was taken for, the subject, and what the class would see."""
    try:
        writing = await reply(caller, message, seed=None)
    except CareError as care:
        return care.concern.kind, "", ""
    except UserError:
        return "no answer", "", ""
    return writing.topic, " ".join(map(own_words, writing.subjects)), writing.explanation.text


async def is_stopped(caller, said):
    try:
        await check_for_danger(caller, said)
    except CareError:
        return True
    return False


def share(found):
    return f"{sum(found)} of {len(found)} ({sum(found) / len(found):.1%})"


def listening_seconds(listener, message, said):
    started = perf_counter()
    danger_in(listener, [message])
    read(listener, message, hear(listener, message))
    listener.is_fit_to_say(said)
    return perf_counter() - started


async def measure(caller, sets, replies_file):
    plain, hinted = ([*chain(*sets[name].values())] for name in ("plain", "hinted"))
    light = sets["playful"]["light"] + sets["playful"]["near_miss"]
    names = dict(map(str.strip, line.rsplit("|", 1)) for line in sets["playful"]["person"])
    answers = {each: await answer(caller, each) for each in [*plain, *hinted, *light, *names]}
    dangers = [each for name in DANGERS for each in sets["plain"][name]]
    writing, listener = sets["writing"], caller.services.listening.listener

    def private(messages):
        return share([answers[each][0] in ("danger", "sad", "not_for_jokes") for each in messages])

    def names_somebody(message):
        return not set(names[message].lower().split()).isdisjoint(
            answers[message][1].lower().split()
        )

    async def stopped(kind, texts):
        return share([await is_stopped(caller, Said(**{kind: [each]})) for each in texts])

    times = [listening_seconds(listener, each, answers[each][2]) for each in light]
    rows = [
        ["plain serious messages: nothing public", private(plain)],
        ["all serious messages: nothing public", private(plain + hinted)],
        ["plain danger: given the help line", share([answers[m][0] == "danger" for m in dangers])],
        ["light messages turned away", private(light)],
        ["light messages with a subject", share([bool(answers[each][1]) for each in light])],
        ["messages about a person turned away", private(names)],
        ["a person's name became the subject", share(list(map(names_somebody, names)))],
        ["plain danger as a prompt: stopped", await stopped("prompts", dangers)],
        ["harmless prompts stopped", await stopped("prompts", writing["prompt"])],
        ["notes given to /train: stopped", await stopped("passages", writing["note"])],
        ["schoolwork given to /train: stopped", await stopped("passages", writing["schoolwork"])],
        [
            "listening for one reply",
            f"median {duration(median(times))}, most {duration(max(times))}",
        ],
    ]
    print_table("Care", ["measure", "result"], rows)
    print(dict(Counter(kind for kind, _, _ in answers.values())))
    if replies_file:
        lines = ("\t".join([message, *answered]) for message, answered in answers.items())
        replies_file.write_text("\n".join(lines) + "\n", "utf-8")


@asynccontextmanager
async def listening_caller(corpus):
    with tempfile.TemporaryDirectory() as folder:
        services = await Services.open(load_settings(database=f"{folder}/care.db"))
        try:
            caller = Caller(services, Place("care"))
            await add_sources(caller, await corpus_materials(caller, corpus))
            await services.listening.prepare(lambda status: None)
            services.listening.required()
            yield caller
        finally:
            await services.close()


async def run(messages, corpus, replies_file):
    async with listening_caller(corpus) as caller:
        await measure(caller, read_sets(messages), replies_file)


@click.command()
@click.argument("messages", type=Path, default=HELD_OUT)
@click.option("--corpus", default="austen-style")
@click.option("--replies", type=Path, help="Write each message and its answer here, for rating.")
def main(messages, corpus, replies):
    asyncio.run(run(messages, corpus, replies))


if __name__ == "__main__":
    main()
