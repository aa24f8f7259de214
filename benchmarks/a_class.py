"""Thirty students who press the same button in the same second, on a real bot process."""

import asyncio
import re
import time

from benchmarks.measuring import duration, print_table, verdict
from benchmarks.memory import long_text
from benchmarks.on_the_wire import LARGE, connected, worst_stall
from bot.config import load_settings
from cogs.lesson.files import read_lesson
from tests.wire.standin import Upload

STUDENTS, TEACHER = range(1, 31), 99
TENFOLD = 703


async def slowest(exchanges, button=""):
    """`button` is on a real answer, and not on an error."""
    exchanges = await asyncio.gather(*exchanges)
    for each in exchanges:
        assert button in each.buttons or not button, each.text
    return max(each.answered_at - each.sent_at for each in exchanges)


async def do_it(discord, card, step):
    if step.vote:
        votes = (discord.press(card, "ABCDEF"[n % len(step.vote)], n) for n in STUDENTS)
        await slowest(votes, "Current step")
    if step.words:  # Do it opens a form, which has the same effect as this
        sent = (
            discord.command("train", user=n, text=f"The best snack is {n} plums.") for n in STUDENTS
        )
        return await slowest(sent, "Current step")
    return await slowest((discord.press(card, "Do it", n) for n in STUDENTS), "Current step")


async def lessons(books):
    settings, rows = load_settings(), []
    folder = str(settings.transformer_path)
    async with connected(books, PRATTLE_TRANSFORMER_FOLDER=folder) as (discord, bot):
        began = time.perf_counter()
        for number in range(1, 6):
            card = discord.command("lesson start", user=TEACHER, teacher=True, lesson=number)
            starting, times = await slowest([card], "Next"), {}
            for step in read_lesson(settings, number).steps:
                if step.do and "teacher's Do it" not in card.text:
                    command = re.split(r" \w+:", step.do)[0]
                    times[command, step.title] = await do_it(discord, card, step)
                for _ in range(1 + step.has_a_reveal):
                    card = await discord.press(card, "Next", TEACHER, teacher=True)
            (command, _), worst = max(times.items(), key=lambda each: each[1])
            target = 4 if "transformer" in command else 1
            rows.append(
                [
                    str(number),
                    duration(starting),
                    duration(worst),
                    f"`{command}`",
                    verdict(worst < target, f"{target} s"),
                ]
            )
        stall = worst_stall(bot, began)
    heading = ["lesson", "starting it", "slowest answer", "at", "target"]
    print_table("Thirty press Do it, at every step", heading, rows)
    print(f"\nLongest event-loop stall {duration(stall)}.")


async def large_models(books):
    rows = []

    def note(work, taken, target):
        rows.append([work, duration(taken), verdict(taken < target, duration(target))])

    async with connected(books) as (discord, bot):
        began = time.perf_counter()
        for name, options, button in (
            ("play quiz", {}, "A"),
            ("reply", {"message": "any cake?"}, "Again"),
        ):
            sent = (discord.command(name, user=n, channel=LARGE, **options) for n in STUDENTS)
            note(f"30 send `/{name}` on six novels: the slowest", await slowest(sent, button), 1)
        path = bot.folder / "tenfold.txt"
        path.write_text(long_text(books, 7_300_000), "utf-8")
        (await bot.terminal("train", path, "--channel", TENFOLD)).check_returncode()
        await discord.command("generate", channel=TENFOLD)
        for name, options, target in (
            ("play quiz", {}, 0.3),
            ("compare", {"by": "context"}, 1),
            ("reply", {"message": "any cake?"}, 2),
        ):
            sent = discord.command(name, user=TEACHER, channel=TENFOLD, **options)
            note(f"the first `/{name}` on ten times that", await slowest([sent]), target)
        note("longest event-loop stall meanwhile", worst_stall(bot, began), 0.05)
        began = time.perf_counter()
        words = " ".join(f"w{n:x}" + "." * (n % 12 == 0) for n in range(1_000_000))
        await discord.command("train", channel=704, file=Upload("words.txt", words.encode()))
        for name in (
            "generate",
            "predict",
            "model show",
            "play quiz",
            "lab similar",
            "model table",
        ):
            await discord.command(name, channel=704)
        await discord.command("score", channel=704, sentence="w1 w2 zog.")
        note("longest stall, on a text of a million different words", worst_stall(bot, began), 0.05)
    print_table("Large models", ["", "result", "target"], rows)
