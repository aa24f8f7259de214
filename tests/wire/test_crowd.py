"""Several things at once."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing

from tests.ngram.helpers import naive_counts, text_of
from tests.wire.checks import (
    SPOT,
    SPOT_COUNTS,
    counts,
    flaws,
    novel,
    start_long_training,
    titles,
    until_writing,
)
from tests.wire.payloads import CHANNEL
from tests.wire.process import BotProcess
from tests.wire.standin import Upload

TEACHER = {"user": 99, "teacher": True}


async def test_thirty_students_lose_no_count(discord, bot):
    animals = ["ant", "bee", "cow", "doe", "elk"]
    expected, trainings = Counter(), []
    for student in range(1, 31):
        words = [animals[student % 5], animals[student % 3], "runs"]
        # Every third text is long enough to go to a worker process.
        document = [(words, ".")] * (student if student % 3 else 3_000 + student)
        expected += naive_counts(document, 3)
        text = text_of(document)
        sent = {"text": text} if student % 3 == 1 else {"file": Upload("mine.txt", text.encode())}
        trainings.append(discord.command("train", user=student, **sent))
    assert all("Learnt!" in each.text for each in await asyncio.gather(*trainings))
    assert counts(bot.database) == {" ".join(ngram): n for ngram, n in expected.items()}
    assert "30 sources" in (await discord.command("model sources")).text
    assert flaws(bot.database) == {}


async def test_others_are_served_during_long_training_which_shows_progress(discord, bot):
    long, worker = await start_long_training(discord, bot)
    assert "Learnt!" in (await discord.command("train", user=2, text=SPOT)).text
    assert (await discord.command("generate", user=3)).text.startswith(SPOT)
    await long.until(lambda: "counting novel.txt" in "".join(long.progress))
    assert long.messages == []
    worker.resume()
    assert "Learnt!" in (await long).text
    assert long.original == long.messages[0]  # the answer took the place of the progress


async def test_work_that_waits_for_a_write_is_acknowledged_meanwhile(discord, bot):
    learnt = await discord.command("train", text=SPOT)
    with closing(sqlite3.connect(bot.database)) as long_write:
        long_write.execute("BEGIN IMMEDIATE")
        short = discord.command("train", user=2, text="Hens lay eggs.")
        undo = discord.press(learnt, "Undo")
        assert (await discord.command("generate", user=3)).text.startswith(SPOT)
        await asyncio.gather(short.acknowledged(), undo.acknowledged())
        assert short.progress
        assert short.messages == undo.messages == undo.progress == []
    assert "Learnt!" in (await short).text
    assert "Removed" in (await undo).text
    assert titles(bot.database) == ["Hens lay eggs."]


async def test_a_reset_during_counting_takes_only_what_was_saved(discord, bot):
    await discord.command("train", text=SPOT)
    long, worker = await start_long_training(discord, bot)
    question = await discord.command("teacher reset", **TEACHER)
    assert "Typed text" in (await discord.press(question, "Reset the model", **TEACHER)).text
    assert counts(bot.database) == {}
    worker.resume()
    assert "now has 1 source," in (await long).text
    assert titles(bot.database) == ["novel.txt"]
    assert flaws(bot.database) == {}


async def test_a_reset_during_a_write_and_generation_leaves_nothing(discord, bot):
    await discord.command("train", text=SPOT)
    question = await discord.command("teacher reset", **TEACHER)
    long = discord.command("train", file=novel())
    await until_writing(bot, long)
    before = [discord.command("generate", user=n, sentences=5) for n in range(10, 20)]
    reset = discord.press(question, "Reset the model", **TEACHER)
    after = [discord.command("generate", user=n, sentences=5) for n in range(20, 30)]
    await asyncio.gather(long, reset, *before, *after)
    assert "A file" in reset.text
    assert (counts(bot.database), flaws(bot.database)) == ({}, {})
    assert "model is empty" in (await discord.command("generate")).text
    for reply in before + after:
        if "Why these words?" in reply.buttons:
            assert "deleted" in (await discord.press(reply, "Why these words?")).text


async def test_the_next_reply_sees_what_the_terminal_trained(discord, bot):
    await discord.command("train", text=SPOT)
    assert "lay eggs" not in (await discord.command("generate", prompt="Hens")).text
    trained = await bot.terminal("train", "--channel", CHANNEL, "--text", "Hens lay eggs.")
    assert trained.returncode == 0
    assert "Hens lay eggs." in (await discord.command("generate", prompt="Hens")).text


async def test_a_backup_made_during_training_can_be_served(discord, bot, tmp_path):
    await discord.command("train", text=SPOT)
    sentence = await discord.command("generate")
    await discord.command("train", channel=1, file=novel(30_000))
    whole, copy = counts(bot.database, 1), tmp_path / "restored" / "prattle.db"
    backup = asyncio.create_task(bot.terminal("backup", copy))
    for last in range(2, 40):
        await discord.command("train", user=last, channel=last, file=novel(30_000, last))
        if backup.done():
            break
    assert (await backup).returncode == 0
    assert await bot.stop() == 0

    assert flaws(copy) == {}
    copied = [channel for channel in range(1, last + 1) if titles(copy, channel)]
    assert copied == list(range(1, len(copied) + 1))
    assert counts(copy, copied[-1]) == whole
    assert counts(copy) == SPOT_COUNTS
    async with BotProcess(discord, copy.parent):
        assert (await discord.command("generate")).text.startswith(SPOT)
        assert "Spot" in (await discord.press(sentence, "Why these words?")).text
