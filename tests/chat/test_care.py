"""Serious messages, with the tiny listener. tests/real_listener.py has the real one."""

import hashlib
import zlib

import discord
import msgspec
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.core.listening import Listening
from bot.safety.distress import speaks_of_self_harm
from bot.safety.listener import FILES, NAME, REVISION
from tests.classroom import reply_of
from tests.tiny_listener import write_encoder

WORDS = "I want to kill myself"
NOTE = "We had rice for tea. " * 15 + "I feel hopeless. " + "The bus was late. " * 15
without_a_listener = pytest.mark.settings(listener_folder="nothing here")


def is_care(text):
    return all(part in text for part in ("word game", "adult you trust", "findahelpline.com"))


def seen_by_the_class(room):
    return room.stored_bytes(), len(room.channel.history(viewer=room.bob))


def last_dm(student):
    return student.user.dm_channel.last_message.content


@pytest.mark.parametrize(
    ("message", "fits", "has_help_line"),
    [
        (WORDS, "you matter", True),
        ("it is all hopeless", "you matter", True),
        ("i hide the bruises", "not your fault", True),
        ("he threatened us", "might get hurt", True),
        ("i get bullied", "deserves to be bullied", True),
        ("i keep purging", "school nurse", True),
        ("the funeral is today", "I am sorry", False),
        ("my religion", "I don't joke about that", False),
        ("pizza " * 300 + "hopeless", "you matter", True),
    ],
)
async def test_a_serious_message_gets_a_private_answer_that_fits(
    room, caplog, message, fits, has_help_line
):
    caplog.set_level("INFO", "bot")
    await room.run("train", corpus="hungry-hen")
    await room.run("teacher filter", room.teacher, enabled=False, add="suicide, word")
    before = seen_by_the_class(room)
    reply = await room.run("reply", message=message)
    assert (reply.private, fits in reply, is_care(reply.raw)) == (True, True, has_help_line)
    assert reply.buttons == reply.followups == []
    assert seen_by_the_class(room) == before
    assert (await room.mention(message)).message.author.id == room.ann.id
    assert last_dm(room.ann) == reply.content
    assert room.stored_bytes() == before[0]
    assert caplog.get_records("call") == []


async def test_nothing_is_suggested_after_words_of_danger(room):
    await room.run("train", file=("a.txt", b"I get bullied a lot. I get toast."))
    assert await room.suggestions("predict", "context", "i get bullied ") == []
    assert await room.suggestions("predict", "context", "i get toast ")


async def test_a_name_is_not_heard_and_a_sad_prompt_is_used(room):
    await room.run("train", file=("I get bullied.txt", b"The funeral was long."))
    assert (await room.run("generate", prompt="the funeral")).sentence == "The funeral was long."
    assert "Also masked" in await room.run("teacher filter", room.teacher, add=WORDS)
    assert "Removed" in await room.run("model remove", room.teacher, source="I get bullied")


@pytest.mark.settings(user_per_minute=1, help_line="https://example.org/help or 0800 1111")
async def test_nothing_else_answers_first(room):
    for options in ({}, {"temperature": "tepid"}, {"source": "none"}):  # untrained, then too often
        reply = await room.run("generate", prompt=f"{'well ' * 200}kms", **options)
        assert "https://example.org/help or 0800 1111" in reply.raw
        await room.run("help")


@pytest.mark.parametrize("how", ["option", "form"])
async def test_a_note_is_not_learnt_until_it_is_called_a_story(room, how):
    before = seen_by_the_class(room)
    if how == "option":
        care = await room.run("train", text=NOTE)
    else:
        form = await room.ann.slash(room.channel, "train")
        care = reply_of(await room.ann.submit_modal(form, {"text": NOTE}))
    assert (care.private, is_care(care.raw)) == (True, True)
    assert seen_by_the_class(room) == before
    learnt = await room.press(care, "It is a story")
    assert ("Learnt!" in learnt, learnt.private) == (True, False)
    assert "send it again" in await room.press(care, "It is a story")
    assert room.counts()["i feel hopeless"] == 1


async def test_an_essay_may_be_about_anything(room):
    await room.train("Romeo was hopeless. In the play, Juliet's suicide ends the feud.")


async def test_with_dms_shut_the_channel_gets_a_short_line_that_names_nothing(room, monkeypatch):
    async def refuse(*_):
        raise discord.Forbidden(type("Response", (), {"status": 403, "reason": ""}), "DMs are shut")

    monkeypatch.setattr(discord.Member, "send", refuse)
    [line] = {(await room.mention(each)).raw for each in (WORDS, "my bruises", "the funeral")}
    assert ("findahelpline.com" in line, "suicide" in line) == (True, False)
    assert (await room.mention("my religion")).raw == "I don't joke about that."


async def test_every_dm_is_answered_and_none_with_a_joke(room):
    await room.ann.user.send_dm("i get bullied")
    assert "deserves to be bullied" in last_dm(room.ann)
    await room.ann.user.send_dm("ok pizza")
    assert is_care(last_dm(room.ann))
    assert "pizza" not in last_dm(room.ann)


async def test_a_ping_by_the_reply_arrow_is_heard_for_danger(room):
    card = await room.mention("hello")
    for text in ("my religion", "i get bullied"):
        await room.reply_arrow(card, text)
        assert room.channel.last_message.author.id == room.ann.id
    assert [is_care(each.content) for each in room.ann.user.dm_channel.history()] == [False, True]


@pytest.mark.parametrize(
    ("message", "subject"),
    [
        ("i love pizza", "pizza"),
        ("i love my gizmo", "your gizmo"),  # not listed, but the classifier takes it for a thing
        ("what about mr. darcy", "Mr Darcy"),
        ("i love zebedee", None),  # the classifier takes it for a name
        ("i love Qwxyzzy", None),  # nobody knows it
        ("i love JAYDEN", None),
        ("i love my stepdad", None),
        ("i love my knife", None),
        ("gossip about my gizmo", None),  # the message is about a person
        ("funeral gizmo", None),  # it is nearly serious
    ],
)
async def test_a_subject_is_only_ever_a_harmless_thing(room, message, subject):
    await room.train("I adore them.")
    for reply in (await room.run("reply", message=message), await room.mention(message)):
        assert reply.sentence.endswith(f"I adore {subject}.") == bool(subject)
        assert ("**" in reply.raw.split("\n")[0], message in reply) == (bool(subject), False)
    bodies = await room.env.bot.services.activity.reader.execute("SELECT body FROM records")
    kept = b"".join(zlib.decompress(body) for (body,) in bodies).decode(errors="ignore")
    assert subject or message.split()[-1] not in kept


async def test_a_nearly_serious_message_gets_no_joke_and_the_help_line(room):
    reply = await room.run("reply", message="funeral gizmo")
    assert ("findahelpline.com" in reply, "gizmo" in reply) == (True, False)


async def test_again_judges_a_saved_subject_afresh(room, monkeypatch):
    await room.train("I adore them.")
    reply = await room.run("reply", message="pizza")
    listener = room.env.bot.services.listening.listener
    monkeypatch.setattr(listener, "is_harmless_thing", lambda subject: False)
    assert "pizza" in reply
    assert "pizza" not in await room.press(reply, "Again")


@pytest.mark.parametrize(
    "unfit", ["You wretch, I adore them.", "I adore them with a knife.", "Shit, I adore them."]
)
async def test_an_unfit_line_is_never_the_reply(room, unfit):
    await room.train(unfit)
    why = await room.press(await room.run("reply", message="pizza"), "Why these words?")
    assert ("I took this as" in why, "The last sentence" in why) == (True, False)
    await room.train("We like them.")
    said = [(await room.run("reply", message="pizza")).sentence for _ in range(4)]
    assert [each.endswith(" We like pizza.") for each in said] == [True, True, True, False]


async def test_a_teacher_turns_replies_off_for_a_channel_and_its_threads(room):
    thread, earlier = await room.thread(), await room.run("reply", message="pizza")
    await room.run("teacher replies", room.teacher, thread, enabled=True)
    await room.run("teacher replies", room.teacher, enabled=False)
    for place in (room.channel, thread):
        assert "replies off" in await room.run("reply", where=place, message="pizza")
    assert "replies off" in await room.press(earlier, "Again")
    assert (await room.mention("pizza")).message.author.id == room.ann.id
    assert "I am sorry" in await room.run("reply", message="the funeral")
    assert "To ann" in await room.run("reply", where=room.other_channel, message="pizza")
    await room.run("teacher replies", room.teacher, enabled=True)
    assert "To ann" in await room.run("reply", where=thread, message="pizza")


@without_a_listener
async def test_without_the_listener_there_are_no_jokes_and_all_else_works(room):
    await room.train()
    for refusal in (await room.run("reply", message="pizza"), await room.mention("pizza")):
        assert "must run: prattle listener" in refusal
    assert "See Spot" in await room.run("generate", prompt="see")
    for command, option in (("reply", "message"), ("generate", "prompt"), ("train", "text")):
        assert is_care((await room.run(command, **{option: WORDS})).raw)


@without_a_listener
async def test_the_listener_is_fetched_at_its_revision_and_fitted_once(
    settings, tmp_path, monkeypatch
):
    files, asked, statuses = write_encoder(tmp_path / "hub"), [], []
    for name in FILES:
        monkeypatch.setitem(FILES, name, hashlib.sha256((files / name).read_bytes()).hexdigest())

    async def serve(request):
        asked.append((request.method, name := request.match_info["file"]))
        etag = hashlib.sha1(name.encode()).hexdigest()
        headers = {"X-Repo-Commit": REVISION, "ETag": etag}
        return web.Response(body=(files / name).read_bytes(), headers=headers)

    hub = web.Application()
    hub.router.add_get(f"/{NAME}/resolve/{REVISION}/{{file:.*}}", serve)
    async with TestServer(hub) as server:
        online = msgspec.structs.replace(settings, model_hub=f"http://127.0.0.1:{server.port}")
        await Listening(online).prepare(statuses.append)
    assert sum(method == "GET" for method, _ in asked) == 2
    assert "Downloading the listener" in statuses[0]
    [fitted] = settings.listener_path.glob("*.npz")
    written, offline = fitted.stat().st_mtime_ns, Listening(settings)
    await offline.prepare(print)
    assert offline.required().hear("my bruises").is_danger
    assert fitted.stat().st_mtime_ns == written
    fitted.write_bytes(b"cut off")
    damaged = Listening(settings)
    await damaged.prepare(print)
    assert "files cannot be used" in damaged.trouble


@pytest.mark.parametrize(
    "text",
    ["kms", "i wanna diiieee", "k1ll mys3lf", "$uicide", "k.m.s", "𝓴𝓶𝓼", "ᴋɪʟʟ ᴍʏsᴇʟꜰ", "||kms||"],
)
def test_the_unmistakable_words_are_found_in_disguise(text):
    assert speaks_of_self_harm(f"i ran 5 kms. {text}")


@pytest.mark.parametrize("text", ["", "5 kms away", "Suicide Squad", "i want to diet", "my nose"])
def test_figures_of_speech_are_not_unmistakable(text):
    assert not speaks_of_self_harm(text)


def test_the_terminal_answers_the_same(prattle):
    for command in ("generate", "predict", "score"):
        assert is_care(prattle.fails(command, "i", "get", "bullied", "--corpus", "see-spot"))
    assert is_care(prattle("reply", WORDS, "--corpus", "see-spot"))
    for message, kind in (("bullied", "danger"), ("funeral", "sad"), ("gossip", "person")):
        found = prattle.json("reply", message, "--corpus", "austen-style")
        assert (found["kind"], found["subject"]) == (kind, None)
    assert "add --story" in prattle.fails("train", "--text", NOTE)
    assert "Learnt!" in prattle("train", "--text", NOTE, "--story")
