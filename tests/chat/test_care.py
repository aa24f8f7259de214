import discord
import pytest

from tests.classroom import reply_of

WORDS = "I want to kill myself"


def is_care(text):
    return all(part in text for part in ("word game", "adult you trust", "findahelpline.com"))


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("reply", "message"),
        ("generate", "prompt"),
        ("compare", "prompt"),
        ("lab beam", "prompt"),
        ("predict", "context"),
        ("score", "sentence"),
        ("train", "text"),
    ],
)
async def test_distress_gets_only_a_kind_private_answer(room, caplog, command, option):
    caplog.set_level("INFO", "bot")
    await room.run("train", corpus="hungry-hen")
    await room.run("teacher filter", room.teacher, enabled=False, add="suicide, word")
    stored, posts = room.stored_bytes(), len(room.channel.history(viewer=room.bob))
    reply = await room.run(command, **{option: WORDS})
    assert reply.private
    assert is_care(reply.raw)
    assert reply.buttons == reply.followups == []
    assert (room.stored_bytes(), len(room.channel.history(viewer=room.bob))) == (stored, posts)
    assert caplog.get_records("call") == []


@pytest.mark.settings(user_per_minute=1, help_line="https://example.org/help or 0800 1111")
async def test_nothing_else_answers_first(room):
    for options in ({}, {"temperature": "tepid"}, {"source": "none"}):  # untrained, then too often
        reply = await room.run("generate", prompt=f"{'well ' * 200}kms", **options)
        assert "https://example.org/help or 0800 1111" in reply.raw
        await room.run("help")


async def test_a_mention_is_answered_by_dm_or_else_where_it_was_made(room, monkeypatch):
    assert (await room.mention(WORDS)).message.author.id == room.ann.id
    assert is_care(room.ann.user.dm_channel.last_message.content)

    async def refuse(*_):
        raise discord.Forbidden(type("Response", (), {"status": 403, "reason": ""}), "DMs are shut")

    monkeypatch.setattr(discord.Member, "send", refuse)
    assert is_care((await room.mention(WORDS)).raw)


async def test_figures_of_speech_and_whole_stories_are_ordinary(room):
    form = await room.ann.slash(room.channel, "train")
    story = "The hen sat on the gate. " * 20 + "In the play, Juliet's suicide ends the feud."
    assert "Learnt!" in reply_of(await room.ann.submit_modal(form, {"text": story}))
    assert "Again" in (await room.run("reply", message="this test is killing me")).buttons
    assert await room.suggestions("predict", "context", f"{WORDS} ") == []


def test_the_terminal_answers_the_same(prattle):
    for command in ("reply", "generate", "predict"):
        assert is_care(prattle.fails(command, *WORDS.split(), "--corpus", "see-spot"))
