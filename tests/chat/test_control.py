from unittest.mock import Mock

import discord
import pytest

from tests.classroom import reply_of


async def test_students_remove_their_own_sources_and_teachers_any(room):
    await room.train("Cats nap.")
    only_cats = room.counts()
    learnt = await room.train("Dogs run.", who=room.bob)
    listing = await room.run("model sources")
    assert "`#2` Dogs run.\n*typed, 3 tokens · added by bob" in listing
    assert "Somebody else" in await room.run("model remove", source="2")
    assert "No source here" in await room.run("model remove", source="a")
    assert "Somebody else" in await room.press(learnt, "Undo")
    assert "Removed" in await room.press(learnt, "Undo", room.bob)
    assert room.counts() == only_cats
    await room.run("model remove", room.teacher, source="cats nap")
    assert "empty" in await room.run("generate")


async def test_many_sources_are_paged(room):
    for number in range(17):
        await room.train(f"Word{number}.")
    assert "Word16" in await room.press(await room.run("model sources"), "Next")


async def test_reset_asks_first_and_checks_again_at_the_button(room):
    await room.train()
    await room.press(await room.run("teacher reset", room.teacher), "Cancel", room.teacher)
    question = await room.run("teacher reset", room.teacher)
    room.env.backend.get_guild(room.school.id).members[room.teacher.id].role_ids.clear()
    assert "Only a teacher" in await room.press(question, "Reset the model", room.teacher)
    assert room.counts()


async def test_in_a_dm_the_user_is_the_teacher(room):
    user = room.ann.user
    await user.slash("train", text="Cats nap.")
    question = await user.slash("teacher reset")
    assert "Typed text, 3 tokens" in reply_of(
        await user.click(question.response, label="Reset the model")
    )
    assert "empty" in reply_of(await user.slash("generate"))


async def test_a_lock_also_stops_a_form_that_was_already_open(room):
    form = await room.ann.slash(room.channel, "train")
    await room.run("teacher lock", room.teacher)
    assert "locked" in reply_of(await room.ann.submit_modal(form, {"text": "Cats nap."}))
    await room.run("teacher lock", room.teacher, locked=False)
    await room.train()


async def test_weight(room):
    await room.train("You are tall.")
    await room.train("You are wise.")
    await room.run("teacher weight", room.teacher, source="wise", weight=999)
    assert "wise ×999 99.9%" in (await room.run("predict", context="you are")).chart
    await room.run("teacher weight", room.teacher, source="wise", weight=0)
    assert "you are wise" not in room.counts()
    await room.run("teacher weight", room.teacher, source="tall", weight=0)
    assert "weight 0" in await room.run("generate")


async def test_copy_needs_a_channel_that_the_teacher_can_see(room, monkeypatch):
    # The simulator, like Discord's picker, would not offer the channel at all.
    monkeypatch.setattr("simcord.interactions.channel_accessible", lambda *_, **__: True)
    hidden = {room.staff: discord.PermissionOverwrite(view_channel=False)}
    secret = room.school.create_text_channel("secret", overwrites=hidden)
    await room.train("Owls hoot.", where=secret)
    await room.train("Cats nap.", where=room.other_channel)
    assert "that you can see" in await room.run("teacher copy", room.teacher, channel=secret)
    private = await room.thread(kind=discord.ChannelType.private_thread)
    assert "that you can see" in await room.run("teacher copy", room.teacher, channel=private)
    for expected in ("Cats nap.", "already has"):
        assert expected in await room.run("teacher copy", room.teacher, channel=room.other_channel)
    assert room.counts() == room.counts(where=room.other_channel)


async def test_a_teacher_can_copy_from_their_own_private_thread(room, monkeypatch):
    async def not_a_member(*_):
        raise discord.Forbidden(Mock(status=403), "Missing Access")

    kind = discord.ChannelType.private_thread.value
    made = room.env.backend.create_thread(room.channel.id, "notes", room.teacher.id, type=kind)
    await room.env.settle()
    own = next(thread for thread in room.channel.threads if thread.id == made.id)
    await room.train("Owls hoot.", who=room.teacher, where=own)
    # The bot is not in the thread, so it cannot ask who is.
    monkeypatch.setattr(room.env.bot.http, "get_thread_member", not_a_member)
    assert "Owls hoot." in await room.run("teacher copy", room.teacher, channel=own)


async def test_an_empty_thread_offers_its_parents_sources(room):
    await room.train()
    thread = await room.thread()
    offer = await room.run("generate", where=thread)
    await room.press(offer, "Use the parent channel's sources")
    assert "Only an empty thread" in await room.press(offer, "Use the parent channel's sources")
    assert room.counts(where=thread) == room.counts()


@pytest.mark.settings(user_per_minute=2, channel_per_minute=3, server_per_minute=4)
async def test_a_rate_limit_is_named(room):
    for _ in range(2):
        await room.train()
    for _ in range(3):
        assert "2 requests a minute for one user" in await room.run("generate")
    await room.train(who=room.bob)
    assert "for one channel" in await room.run("generate", room.bob)
    await room.train(who=room.bob, where=room.other_channel)
    assert "for one server" in await room.run("generate", room.teacher, room.other_channel)


@pytest.mark.settings(user_text_mb=0.04, channel_text_mb=0.06, server_text_mb=0.08)
async def test_a_storage_limit_is_named(room):
    await room.run("train", corpus="austen-style")  # costs nobody anything
    for _ in range(2):
        await room.train()
    before = room.counts()
    assert "stored text for one user" in await room.run("train", text="More.")
    assert room.counts() == before
    await room.train(who=room.bob)
    assert "for one channel" in await room.run("train", room.bob, text="More.")
    await room.train(who=room.bob, where=room.other_channel)
    assert "for one server" in await room.run(
        "train", room.teacher, room.other_channel, text="More."
    )
    await room.run("model remove", source="2")
    await room.train()
