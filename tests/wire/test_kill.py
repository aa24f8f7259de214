"""`kill -9` at any moment of training."""

import asyncio
import shutil
import signal
import statistics
import sys
import time
from collections import Counter
from random import Random

import psutil

from tests.wire.checks import (
    SPOT,
    SPOT_COUNTS,
    counts,
    flaws,
    is_being_written,
    novel,
    query,
    start_long_training,
    titles,
    until_writing,
)
from tests.wire.process import BotProcess, eventually, has_ended
from tests.wire.standin import StandIn

WORDS = 30_000
AIMS = ["before", "inside", "after", "inside", "inside"] * 5


async def test_fifty_kills_leave_each_source_whole_or_absent(tmp_path):
    # Two bots, each with its own database, halve the time.
    runs = await asyncio.gather(*(kill_repeatedly(tmp_path / str(seed), seed) for seed in (1, 2)))
    moments = Counter(moment for run in runs for moment in run)
    print(moments)
    assert moments.total() == 50
    assert min(moments[moment] for moment in ("before", "inside", "after")) >= 3


async def test_a_busy_worker_does_not_outlive_a_killed_bot(discord, bot):
    _, worker = await start_long_training(discord, bot)
    children = bot.children()
    await bot.stop(signal.SIGKILL)
    worker.resume()
    await eventually(lambda: all(map(has_ended, children)))


async def test_a_stuck_worker_does_not_outlive_a_killed_bot(discord, tmp_path):
    script = """
import asyncio, bot.config, bot.runtime.workers as workers
stuck = "open('started', 'w').close()\\nwhile True: pass"
asyncio.run(workers.Workers(bot.config.Settings(read_seconds=3)).isolated(exec, stuck))"""
    bot = BotProcess(discord, tmp_path, [sys.executable, "-c", script])
    bot.launch()
    worker = await bot.worker()
    try:
        await eventually(lambda: (tmp_path / "started").exists() or has_ended(worker))
        await bot.stop(signal.SIGKILL)
        await eventually(lambda: has_ended(worker))
    finally:
        if not has_ended(worker):
            worker.kill()


async def kill_repeatedly(folder, seed):
    dice, moments, children, saved = Random(seed), [], [], []
    async with StandIn() as discord:
        async with BotProcess(discord, folder) as bot:
            training = discord.command("train", file=novel(WORDS))
            durations = [await time_training(bot, training)]
            await training
            whole = counts(bot.database)
            assert len(whole) > WORDS / 2

        for channel, aim in enumerate(AIMS, 1):
            async with BotProcess(discord, folder) as bot:
                assert (
                    "Learnt!" in (await discord.command("train", channel=channel, text=SPOT)).text
                )
                training = discord.command("train", channel=channel, file=novel(WORDS, channel))
                await wait_for_moment(aim, dice.random(), bot, training, durations)
                # Paused first, to see exactly where the kill falls.
                bot.process.suspend()
                await eventually(lambda bot=bot: bot.process.status() == psutil.STATUS_STOPPED)
                was_writing = is_being_written(bot.database)
                children += bot.children()
                await bot.stop(signal.SIGKILL)
            is_saved = await asyncio.to_thread(check_a_copy, folder, channel)
            assert is_saved or not training.messages
            saved += [channel] * is_saved
            moments.append("inside" if was_writing else "after" if is_saved else "before")

        async with BotProcess(discord, folder) as bot:
            assert "Spot" in (await discord.command("generate", channel=1, source="Spot")).text
    await asyncio.to_thread(check_every_channel, bot.database, saved, whole)
    assert children
    await eventually(lambda: all(map(has_ended, children)))
    return moments


async def time_training(bot, training):
    """The seconds before the write, and the seconds inside it."""
    await until_writing(bot, training)
    began = time.perf_counter()
    await eventually(lambda: not is_being_written(bot.database), every=0.001)
    return began - training.sent_at, time.perf_counter() - began


async def wait_for_moment(aim, fraction, bot, training, durations):
    """Delays are fractions of measured times, so the moments suit a machine of any speed."""
    before = min(seconds for seconds, _ in durations)
    inside = statistics.median(seconds for _, seconds in durations)
    if aim == "before":
        moment = training.sent_at + fraction * before
        await eventually(lambda: time.perf_counter() > moment or is_being_written(bot.database))
    elif aim == "inside":
        await until_writing(bot, training)
        await asyncio.sleep(fraction * inside)
    else:
        durations.append(await time_training(bot, training))
        await (training if fraction > 0.5 else asyncio.sleep(fraction * inside))


def check_a_copy(folder, channel):
    """Opening the files would recover their journals, which is the next bot's job."""
    copy = folder.with_suffix(".copy")
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("*-shm", "*.log"))
    assert flaws(copy / "prattle.db") == {}
    assert query(copy / "prattle.activity.db", "PRAGMA integrity_check") == [("ok",)]
    is_saved = "novel.txt" in titles(copy / "prattle.db", channel)
    shutil.rmtree(copy)
    return is_saved


def check_every_channel(database, saved, whole):
    for channel in range(1, len(AIMS) + 1):
        assert counts(database, channel) == SPOT_COUNTS | (whole if channel in saved else {})
