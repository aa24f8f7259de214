import sqlite3
import time
from contextlib import closing

import pytest

from bot.core.saving import DAY, save
from bot.core.services import activity_path
from cogs.privacy import forgetting


def rows_in(room, table):
    with closing(sqlite3.connect(activity_path(room.settings.database_path))) as connection:
        return connection.execute(f"SELECT * FROM {table}").fetchall()


async def sweep(room, days_on):
    cog = room.env.bot.get_cog("Sweeper")
    now = room.env.now().timestamp() + days_on * DAY
    await forgetting.sweep(room.env.bot.services, now, cog._is_member)


async def test_forget_me_removes_everything_everywhere(room):
    await room.run("train", corpus="see-spot")
    await room.train("Cats nap.", who=room.bob)
    kept = room.counts()
    await room.train("Quokkas adore zanzibar.")
    await room.run(
        "train", file=("diary.txt", b"Xylophones " + b" ".join(b"w%d" % n for n in range(9000)))
    )
    await room.run("teacher copy", room.teacher, room.other_channel, channel=room.channel)
    await room.ann.user.slash("train", text="Wombats whisper.")
    quoting = await room.run("generate", room.bob, prompt="quokkas")
    await room.run("generate", prompt="cats")
    game = await room.run("play next-word")
    await room.press(game, game.buttons[0])
    await room.press(game, "Reveal")
    secrets = [
        b"uokkas",
        b"zanzibar",
        b"diary",
        b"ylophones",
        b"w8999",
        b"ombats",
        room.ann.id.to_bytes(8),
        b"%d" % room.ann.id,
    ]
    assert all(secret in room.stored_bytes() for secret in secrets)

    reply = await room.forget()
    assert reply.private
    assert "5 sources in 3 channels" in reply
    assert "backups" in reply
    assert [secret for secret in secrets if secret in room.stored_bytes()] == []
    assert room.counts() == room.counts(where=room.other_channel) == kept
    assert rows_in(room, "votes") == []
    assert "taken down" in room.now_shows(quoting)
    assert "See Spot\n*corpus, 8 tokens*" in await room.run("model sources")


async def test_a_prompt_is_forgotten_even_from_someone_elses_again(room):
    await room.train(who=room.bob)
    await room.press(await room.run("generate", prompt="quokkas"), "Again", room.bob)
    unrelated = await room.run("generate", room.bob)
    await room.forget()
    assert len(rows_in(room, "records")) == 1
    assert "Longest copy" in await room.press(unrelated, "Why these words?")


@pytest.mark.parametrize("command", ["play next-word", "play real-or-fake", "lab rewards"])
async def test_a_round_goes_only_with_the_person_whose_words_it_holds(room, command):
    await room.train("The cat sat on a mat. My dog sat on the sofa.", who=room.bob)
    await room.train("Quokkas.")
    await room.run("teacher weight", room.teacher, source="Quokkas", weight=0)
    await room.run("train", corpus="see-spot", where=room.other_channel)
    game = await room.run(command, room.teacher)
    library = await room.run("generate", room.teacher, room.other_channel)
    await room.forget()
    assert "Your vote is in" in await room.press(game, game.buttons[0], room.teacher)
    assert "Longest copy" in await room.press(library, "Why these words?")
    await room.forget(room.bob)
    assert "taken down" in room.now_shows(game)


async def test_a_reply_under_way_is_not_saved_after_forgetting(caller):
    await forgetting.forget(caller, caller.user)
    assert await save(caller, "their words") is None


async def test_forgetting_is_not_confirmed_while_a_reader_holds_the_journal(room):
    await room.train("Quokkas adore zanzibar.")
    with closing(sqlite3.connect(room.settings.database_path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM sources").fetchall()
        assert "cannot yet confirm" in await room.forget()
    assert "Forgotten" in await room.forget()
    assert b"zanzibar" not in room.stored_bytes()


async def test_a_deleted_channel_takes_its_data_and_its_threads(room):
    thread, other_thread = await room.thread(), await room.thread("other")
    for place in (room.channel, thread, other_thread, room.other_channel):
        await room.train(
            "Cats nap." if place is room.other_channel else "Quokkas hop.", where=place
        )
        await room.run("generate", where=place)
    room.env.backend.delete_channel(other_thread.id)
    await room.env.settle()
    assert room.counts(where=other_thread) == {}
    assert room.counts(where=thread)
    room.env.backend.delete_channel(room.channel.id)
    await room.env.settle()
    await sweep(room, 0)
    assert b"uokkas" not in room.stored_bytes()
    assert len(rows_in(room, "records")) == 1
    assert room.counts(where=room.other_channel)


async def test_a_channel_deleted_while_the_bot_was_off_is_found(room):
    await room.train()
    await room.train(where=room.other_channel)
    await room.env.bot.remove_cog("Sweeper")
    room.env.backend.delete_channel(room.channel.id)
    await room.restart()
    assert room.counts() == {}
    assert room.counts(where=room.other_channel)


@pytest.mark.parametrize("event", ["removed", "outage", "removed and back"])
async def test_only_a_server_that_stays_away_for_30_days_is_deleted(room, event):
    await room.train()
    bot, guild = room.env.bot, room.env.bot.get_guild(room.school.id)
    with room.env.time_context():
        bot._connection.parse_guild_delete({"id": str(guild.id), "unavailable": event == "outage"})
    await room.env.settle()
    await sweep(room, 29)
    assert room.counts()
    if event == "removed and back":
        bot._connection._add_guild(guild)
    await sweep(room, 31)
    assert bool(room.counts()) == (event != "removed")


async def test_explanations_expire(room, monkeypatch):
    await room.train()
    reply = await room.run("generate")
    later = time.time() + 31 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    assert "expired" in await room.press(reply, "Why these words?")
    await sweep(room, 0)
    assert rows_in(room, "records") == []
    assert room.counts()
