"""Discord's deadline, ids and file names, as its documentation describes them."""

import sys

from tests.wire.checks import novel
from tests.wire.payloads import SNOWFLAKE
from tests.wire.process import BotProcess, eventually
from tests.wire.standin import Upload


async def test_a_large_export_meets_the_deadline_on_a_slow_uplink(discord, bot):
    await discord.command("train", file=novel())
    discord.uplink_bits_a_second = 5e6
    export = await discord.command("model export", teacher=True)
    assert "trigrams.csv" in export.text
    assert export.acknowledged_at - export.sent_at < 3 < export.answered_at - export.sent_at
    assert "post" not in discord.requests


async def test_commands_are_for_servers_and_the_bots_own_dms(discord, bot):
    assert {(*each["integration_types"], "in", *each["contexts"]) for each in discord.commands} == {
        (0, "in", 0, 1)
    }
    [copy] = [o for each in discord.commands for o in each["options"] if o["name"] == "copy"]
    assert {4, 15, 16}.isdisjoint(copy["options"][0]["channel_types"])  # a category, or a forum


async def test_a_file_is_found_by_the_name_that_its_sender_gave_it(discord, bot):
    student = SNOWFLAKE + 1
    await discord.command(
        "train", user=student, file=Upload("t_story.txt", b"Cats nap.", "Été story")
    )
    await discord.command(
        "train", user=student, file=Upload("Pride_and_Prejudice.txt", b"Dogs run.")
    )
    for source, says in (("été story", "Cats nap."), ("Pride and Prejudice", "Dogs run.")):
        assert says in (await discord.command("generate", source=source)).text
    listing = await discord.command("model sources", user=SNOWFLAKE + 2)
    assert f"added by user{student}" in listing.text


async def test_a_supervised_bot_with_a_bad_token_logs_in_once_and_waits(discord, tmp_path):
    command = [sys.executable, "-m", "bot", "run", "--supervised"]
    bot = BotProcess(discord, tmp_path, command, {"DISCORD_TOKEN": "wrong"})
    bot.launch()
    await eventually(lambda: "Waiting, so as not to restart" in bot.log)
    assert (bot.process.is_running(), discord.requests.count("login")) == (True, 1)
    assert await bot.stop() == 1
