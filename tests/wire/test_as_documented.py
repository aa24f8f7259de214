"""Discord's deadline, ids and file names, as its documentation describes them."""

import asyncio
import sys

from tests.wire.checks import novel
from tests.wire.payloads import CHANNEL, SNOWFLAKE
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


async def test_a_class_gets_every_name_for_one_request(discord, bot):
    students = range(SNOWFLAKE + 1, SNOWFLAKE + 31)
    for student in students[:15]:
        await discord.command("train", user=student, text="Cats nap.")
    listings = await asyncio.gather(*(discord.command("model sources", user=s) for s in students))
    assert [each.text.count("added by user") for each in listings] == [15] * 30
    assert (len(discord.member_queries) <= 2, "member" in discord.requests) == (True, False)


async def test_in_a_hidden_channel_a_lesson_runs_and_says_what_it_cannot_do(discord, bot):
    discord.hidden.add(CHANNEL)
    card = await discord.command("lesson start", teacher=True, lesson=1)
    await card.until(lambda: len(card.messages) == 2)
    assert "mention me once" in card.messages[1]["content"]
    assert "You picked A" in (await discord.press(card, "A", user=2)).text
    assert "1 vote" in (await discord.press(card, "Next", teacher=True)).text
    assert "could not reach" in (await discord.command("lesson end", teacher=True)).text


async def test_a_card_in_a_hidden_channel_that_cannot_be_blanked_is_named(discord, bot):
    discord.hidden.add(CHANNEL)
    await discord.command("train", text="Cats nap.")
    removed = await discord.command("model remove", source="cats")
    await removed.until(lambda: len(removed.messages) == 2)
    assert "I could not blank 1 message" in removed.messages[1]["embeds"][0]["description"]


async def test_every_connection_goes_through_the_schools_proxy(discord, tmp_path):
    """The stand-in is its own proxy. Nothing answers at the address that the bot is given."""
    env = {
        "HTTPS_PROXY": discord.url,
        "PRATTLE_DISCORD_API": "http://127.0.0.1:9/api",
        "PRATTLE_DISCORD_GATEWAY": "ws://127.0.0.1:9/gateway",
    }
    async with BotProcess(discord, tmp_path, env=env):
        assert (
            "Learnt!" in (await discord.command("train", file=Upload("a.txt", b"Cats nap."))).text
        )
    assert discord.through_a_proxy == discord.requests
    assert {"login", "gateway", "download", "respond"} <= set(discord.requests)
