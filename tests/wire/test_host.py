"""The host stops the bot, runs out of disk, or loses a worker."""

import signal

import psutil
import pytest

from tests.wire.checks import (
    SPOT,
    SPOT_COUNTS,
    counts,
    flaws,
    novel,
    query,
    start_long_training,
    titles,
)
from tests.wire.process import BotProcess, eventually, has_ended

LONG_WORDS = 600_000


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_an_idle_bot_stops_cleanly(discord, bot, how):
    await discord.command("train", file=novel(10_000))
    worker = await bot.worker()
    assert await bot.stop(how) == 0
    assert bot.log.endswith("Stopped\n")
    assert has_ended(worker)
    assert list(bot.folder.glob("*-wal")) == []


async def test_sigterm_lets_training_finish_and_turns_new_work_away(discord, bot):
    training, worker = await start_long_training(discord, bot)
    for process in (bot.process, worker):  # systemd signals them all
        process.terminate()
    for _ in range(100):
        if "restarting" in (late := await discord.command("generate", user=2)).text:
            break
    assert "Try again in a minute" in late.text
    worker.resume()
    await training
    assert await bot.exit_code() == 0
    # A slow machine may run out of time to finish, and must then say that.
    was_saved = "Learnt!" in training.text and titles(bot.database) == ["novel.txt"]
    assert was_saved or "had to stop" in training.text


async def test_sigterm_stops_training_that_takes_too_long_and_says_so(discord, bot):
    await discord.command("train", text=SPOT)
    training, worker = await start_long_training(discord, bot)
    assert await bot.stop() == 0
    assert "restarting, and had to stop" in training.text
    assert training.original is None  # no progress line is left behind
    assert has_ended(worker)
    assert (counts(bot.database), flaws(bot.database)) == (SPOT_COUNTS, {})


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a running process")
async def test_a_full_disk_saves_nothing_and_the_bot_recovers(discord, tmp_path):
    # Under the limit, Python could leave half a bytecode file for later tests to trip on.
    async with BotProcess(discord, tmp_path, env={"PYTHONDONTWRITEBYTECODE": "1"}) as bot:
        await discord.command("train", text=SPOT)
        usual = bot.process.rlimit(psutil.RLIMIT_FSIZE)
        # One limit stops a write half way. The other leaves room only for the log.
        for size, sent in ((2_000_000, {"file": novel()}), (10_000, {"text": "Hens lay eggs."})):
            bot.process.rlimit(psutil.RLIMIT_FSIZE, (size, usual[1]))
            refused = await discord.command("train", **sent)
            assert "disk is full" in refused.text
            assert "nothing was saved" in refused.text
            assert (await discord.command("generate")).text.startswith(SPOT)
            assert (counts(bot.database), flaws(bot.database)) == (SPOT_COUNTS, {})
        assert "disk is full" in bot.log
        bot.process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert "Learnt!" in (await discord.command("train", text="Hens lay eggs.")).text


async def test_a_worker_that_died_idle_is_replaced_unnoticed(discord, bot):
    await discord.command("train", file=novel(10_000))
    (await bot.worker()).kill()
    assert "Learnt!" in (await discord.command("train", file=novel(20_000))).text


@pytest.mark.parametrize("doing", ["counting", "sending its result"])
async def test_a_worker_that_dies_at_work_is_reported_and_replaced(discord, bot, doing):
    await discord.command("train", channel=2, file=novel(10_000))
    worker = await bot.worker()
    idle_seconds = worker.cpu_times().user
    training = discord.command("train", file=novel(LONG_WORDS))
    await eventually(lambda: worker.cpu_times().user > idle_seconds + 0.04, every=0.002)
    if doing == "sending its result":
        bot.process.suspend()  # nobody reads the result, so it sticks half way
        await eventually(lambda: worker.status() == psutil.STATUS_SLEEPING, every=0.1)
    worker.kill()
    bot.process.resume()
    assert "stopped the worker" in (await training).text
    assert (counts(bot.database), flaws(bot.database)) == ({}, {})
    assert "Learnt!" in (await discord.command("train", file=novel(20_000))).text
    assert await bot.stop() == 0


async def test_a_worker_that_hangs_is_ended_at_the_time_limit(discord, tmp_path):
    async with BotProcess(discord, tmp_path, env={"PRATTLE_READ_SECONDS": "3"}) as bot:
        training, worker = await start_long_training(discord, bot)
        assert "limit of 3 seconds" in (await training).text
        assert has_ended(worker)


async def test_booklets_leave_no_memory_and_no_process_behind(discord, bot):
    await discord.command("train", file=novel())
    worker = await bot.worker()
    await discord.command("lab booklet", pages=2)
    before = bot.process.memory_info().rss
    for pages in (38, 39, 40):
        assert f"{pages} pages" in (await discord.command("lab booklet", pages=pages)).text
    assert bot.process.memory_info().rss - before < 100_000_000  # each one kept 200 MB
    assert bot.children() == [worker]


@pytest.mark.parametrize("table", ["sqlite_master", "records", "notes"])
async def test_a_damaged_activity_database_stops_no_sentence_and_no_backup(discord, bot, table):
    await discord.command("train", text=SPOT)
    sentence = await discord.command("generate")
    assert await bot.stop() == 0
    activity = bot.folder / "prattle.activity.db"
    pages = query(activity, "SELECT rootpage FROM sqlite_master WHERE name = ?", table) or [(1,)]
    with activity.open("r+b") as file:
        file.seek((pages[0][0] - 1) * 16_384)
        file.write(b"\xff" * 16_384)

    async with BotProcess(discord, bot.folder) as bot:
        assert "damaged" in (await discord.press(sentence, "Why these words?")).text
        assert (await discord.command("generate")).text.startswith(SPOT)
        learnt = await discord.command("train", text="Hens lay eggs.")
        assert "Removed" in (await discord.press(learnt, "Undo")).text
        assert bot.log.count(f"{activity} is damaged. Stop the bot and move that file") == 1
        assert 'File "' not in bot.log
        backup = await bot.terminal("backup", "saved/copy.db")
    [line] = backup.stderr.splitlines()
    assert "Wrote only saved/copy.db" in line
    assert [path.name for path in (bot.folder / "saved").iterdir()] == ["copy.db"]
    assert counts(bot.folder / "saved/copy.db") == SPOT_COUNTS

    for path in bot.folder.glob("prattle.activity.db*"):  # the cure
        path.unlink()
    async with BotProcess(discord, bot.folder):
        assert "Again" in (await discord.command("generate")).buttons
