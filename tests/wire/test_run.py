"""`prattle run`, from its first line to its last."""

import asyncio
import os
import re
import shutil
import signal
import time

import pytest
from discord import Intents, Permissions

from tests.wire.exchange import PATIENCE_SECONDS
from tests.wire.process import PRATTLE, BotProcess, eventually, prattle_after
from tests.wire.standin import TOKEN, Upload

NOBODY_LISTENS = "127.0.0.1:9"


async def test_it_logs_in_learns_writes_and_explains(discord, bot):
    learnt = await discord.command("train", file=Upload("spot.txt", b"See Spot run."))
    assert "Learnt!" in learnt.text
    assert learnt.sent_at < learnt.acknowledged_at <= learnt.answered_at
    sentence = await discord.command("generate", user=2, seed=1, private=False)
    assert sentence.text.startswith("See Spot run.")
    why = await discord.press(sentence, "Why these words?")
    assert why.private
    assert "Spot" in why.text
    assert "spot.txt" in (await discord.command("model sources")).text
    assert await bot.stop() == 0


async def test_it_asks_for_the_least_that_it_needs(discord, bot):
    [identify] = discord.identifies
    privileged = Intents(members=True, presences=True, message_content=True)
    assert identify["intents"] & privileged.value == 0
    [bits] = re.findall(r"client_id=\d+&scope=bot.applications.commands&permissions=(\d+)", bot.log)
    assert {name for name, is_asked in Permissions(int(bits)) if is_asked} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
    }


async def test_it_identifies_as_its_configured_shard(discord, tmp_path):
    env = {"PRATTLE_SHARD_IDS": "2", "PRATTLE_SHARD_COUNT": "4"}
    async with BotProcess(discord, tmp_path, env=env):
        assert [identify["shard"] for identify in discord.identifies] == [[2, 4]]


async def test_it_syncs_commands_only_when_they_have_changed(discord, tmp_path):
    async def syncs(**how):
        discord.requests.clear()
        async with BotProcess(discord, tmp_path, **how):
            return discord.requests.count("sync")

    assert [await syncs(), await syncs()] == [1, 0]
    discord.commands.pop()  # as another program with the same token might
    assert await syncs() == 1
    reworded = "from bot.chat import options; options._DESCRIPTIONS['seed'] = 'Other words'"
    assert await syncs(command=prattle_after(reworded)) == 1


async def test_the_log_holds_neither_the_token_nor_what_users_send(discord, tmp_path):
    bugs_that_quote_the_user = """
from bot.chat import suggestions
from bot.core import writing as generate
suggestions.parse_temperature = generate.parse_strategy = int"""
    async with BotProcess(discord, tmp_path, prattle_after(bugs_that_quote_the_user)) as bot:
        await discord.command("train", text="Quokkas nap.")
        await discord.command("train", file=Upload("quokka.pdf", b"%PDF-1.4 quokka"))
        await discord.command("generate", prompt="Quokkas")
        assert "went wrong" in (await discord.command("generate", strategy="quokka")).text
        discord.autocomplete("generate", "temperature", "quokka")
        await eventually(lambda: bot.log.count("ValueError") >= 2)
        await bot.stop()
    assert "quokka" not in bot.log.lower()
    assert TOKEN not in bot.log


async def only_line(bot):
    bot.launch()
    try:
        assert await bot.exit_code() != 0
    finally:
        await bot.kill()
    [line] = bot.log.splitlines()
    return line


async def test_a_bad_token_is_tried_once(discord, tmp_path):
    line = await only_line(BotProcess(discord, tmp_path, env={"DISCORD_TOKEN": "not.the.one"}))
    assert "Discord refused DISCORD_TOKEN" in line
    assert "not.the.one" not in line
    assert (discord.requests.count("login"), discord.identifies) == (1, [])


async def test_a_token_that_is_reset_later_stops_the_bot(discord, bot):
    await discord.drop_gateway(code=4004)
    assert await bot.exit_code() != 0
    assert "Discord refused DISCORD_TOKEN" in bot.log.splitlines()[-1]
    assert len(discord.identifies) == 1


@pytest.mark.parametrize(
    "env",
    [
        {"PRATTLE_DISCORD_API": f"http://{NOBODY_LISTENS}/api"},
        {"PRATTLE_DISCORD_GATEWAY": f"ws://{NOBODY_LISTENS}/", "PRATTLE_SHARD_COUNT": "1"},
    ],
    ids=["api", "gateway"],
)
async def test_an_unreachable_discord_is_one_line(discord, tmp_path, env):
    assert "Cannot connect to Discord" in await only_line(BotProcess(discord, tmp_path, env=env))


async def test_a_database_that_cannot_be_made_is_one_line(discord, tmp_path):
    (tmp_path / "file").touch()
    bot = BotProcess(discord, tmp_path, env={"PRATTLE_DATABASE": "file/prattle.db"})
    assert "the database file/prattle.db" in await only_line(bot)
    assert discord.requests == []


async def test_a_read_only_database_is_one_line(discord, bot):
    command = [*PRATTLE, "run"]
    if os.geteuid() == 0:  # root may write to any file, until it gives that up
        if not shutil.which("setpriv"):
            pytest.skip("root needs setpriv for this")
        command = ["setpriv", "--bounding-set=-dac_override", *command]
    await bot.stop()
    bot.database.chmod(0o400)
    assert f"the database {bot.database}" in await only_line(
        BotProcess(discord, bot.folder, command)
    )


async def test_sigterm_while_logging_in_is_a_clean_stop(discord, tmp_path):
    discord.fail("login", *[500] * 5)
    bot = BotProcess(discord, tmp_path)
    bot.launch()
    await eventually(lambda: "login" in discord.requests)
    assert await bot.stop() == 0
    assert [line.split()[-1] for line in bot.log.splitlines()] == ["Stopped"]


async def is_healthy(bot):
    return (await bot.terminal("health")).returncode == 0


async def until_health_is(wanted, bot):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while await is_healthy(bot) != wanted:
            await asyncio.sleep(0.2)


async def test_health_passes_only_while_connected(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    assert not await is_healthy(bot)
    async with bot:
        await until_health_is(True, bot)
        other_shard = {"PRATTLE_SHARD_IDS": "1", "PRATTLE_SHARD_COUNT": "2"}
        assert not await is_healthy(BotProcess(discord, tmp_path, env=other_shard))
        discord.gateway_answers.clear()
        await discord.drop_gateway()
        await until_health_is(False, bot)
        assert "not connected" in (await bot.terminal("health")).stderr
        discord.gateway_answers.set()
        await until_health_is(True, bot)
        await bot.stop()
        assert not await is_healthy(bot)


async def test_health_fails_once_a_killed_bot_has_missed_its_beats(bot):
    await until_health_is(True, bot)
    await bot.stop(signal.SIGKILL)
    [heartbeat] = bot.folder.glob("*.alive")
    os.utime(heartbeat, (time.time() - 11,) * 2)
    assert "last connected" in (await bot.terminal("health")).stderr
