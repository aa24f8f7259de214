"""What one student can do must not spoil the lesson for the rest."""

import asyncio
import threading
import time
from unittest.mock import Mock

import discord
import pytest

from bot.core import Caller
from bot.core.adding import add_sources
from bot.core.counting import Material
from bot.store.models import MadeFrom
from bot.store.sources import Place
from cogs.reply import kept_speech as speech
from cogs.reply.replying import reply
from tests.quizzing import answer

RUDE = "Zebedee smells of quokkas."
PETS = "Cats nap. Dogs nap. Cats run. Owls hoot."


async def test_a_students_round_holds_nobody_back(room):
    await room.train(PETS)
    await room.run("play next-word")
    for command in ("generate", "play next-word", "lab rewards"):
        assert not (await room.run(command, room.bob)).private
    assert "Question 1" in await room.run("play quiz", room.bob)


async def test_a_student_cannot_renew_a_teachers_round(room):
    await room.train(PETS)
    question = await room.run("play next-word", room.teacher)
    reveal = await room.press(question, "Reveal", room.teacher)
    assert "teacher starts the next" in await room.press(reveal, "Next round")
    assert not (await room.run("generate")).private
    await room.press(reveal, "Next round", room.teacher)
    assert "Vote first" in await room.run("generate")


async def test_a_round_in_a_thread_gates_its_channel_and_says_where_it_is(room):
    thread, fresh = await room.thread(), await room.thread("fresh")
    for place in (room.channel, thread, room.other_channel):
        await room.train(PETS, where=place)
    offer = await room.run("generate", where=fresh)
    question = await room.run("play next-word", room.teacher, thread)
    assert f"open in <#{thread.id}>" in (await room.run("predict")).raw
    assert not (await room.run("generate", where=room.other_channel)).private
    await room.press(question, "Reveal", room.teacher)
    await room.run("play next-word", room.teacher)
    assert "Vote first" in await room.press(offer, "Use the parent channel's sources")


@pytest.mark.parametrize("sender", ["student", "teacher", "both"])
async def test_a_quiz_quotes_only_the_library_and_teachers(room, sender):
    file = ("pets.txt", b"Zebedee ate a fig. Zebedee ate a nut. Zebedee ate a fig. " * 3)
    for who in {"student": [room.bob], "teacher": [room.teacher]}.get(
        sender, [room.bob, room.teacher]
    ):
        await room.run("train", who, file=file)
    card, asked = await room.run("play quiz"), ""
    for _ in range(7):
        asked += card.text.lower()
        card = await room.press(await answer(room, card, room.ann), "Next question")
    assert ("zebedee" in asked) == (sender != "student")


async def test_off_means_off(room):
    await room.train("Zebedee ate a fig. Zebedee ate a nut. " * 3, who=room.teacher)
    await room.run("train", corpus="see-spot")
    earlier, quiz = await room.run("generate", source="1"), await room.run("play quiz")
    await room.run("teacher weight", room.teacher, source="1", weight=0)
    for command in ("generate", "predict", "model table", "model export"):
        assert "switched source #1 off" in await room.run(command, source="1")
    assert "switched source #1 off" in await room.press(earlier, "Again")
    assert "here is another" in await room.press(quiz, "A")


async def test_every_public_card_that_shows_a_removed_source_is_blanked(room):
    await room.train("See spot run. See spot jump.", who=room.teacher)
    thread, teacher = await room.thread(), room.teacher
    await room.train(f"{RUDE} Quokkas like them.", who=room.bob)
    await room.train(RUDE, where=thread)
    contest = await room.run("lab rewards", teacher, seed=1)
    await room.press(contest, "1")
    showing = [
        await room.run("generate", prompt="smells"),
        await room.mention("pizza"),
        await room.run("predict", teacher, context="smells"),
        await room.press(await room.run("model table", source="2"), "Show the class"),
        await room.press(contest, "Close the round", teacher),
        await room.run("teacher weight", teacher, source="2", weight=2),
        await room.run("lab beam", teacher, prompt="zebedee"),
        await room.run("compare", teacher, prompt="smells"),
        await room.run("model table", teacher, form="buckets"),
        await room.run("model sources", teacher),
        await room.run("model export", teacher),
    ]
    elsewhere = await room.run("teacher groups", teacher)
    copied = await room.run("teacher copy", teacher, room.other_channel, channel=thread)
    innocent = [
        await room.run("generate", prompt="see", source="1"),
        await room.run("predict", teacher, context="see spot"),
        await room.run("model table", teacher, word="spot"),
    ]

    def is_blank(card, where=None):
        now = room.now_shows(card, where)
        return "taken down" in now and not (now.content or now.controls or now.message.attachments)

    await room.run("model remove", teacher, source="2")
    assert [card.text for card in showing if not is_blank(card)] == []
    assert not any(map(is_blank, [*innocent, elsewhere]))
    await room.forget()
    assert is_blank(elsewhere)
    assert is_blank(copied, room.other_channel)


async def test_a_card_that_has_moved_on_is_left_alone(room):
    await room.run("train", corpus="see-spot")
    await room.train(RUDE)
    chart = await room.run("predict", room.teacher)
    await room.pick(chart, "see", room.teacher)
    await room.run("model remove", source="2")
    assert "What comes next" in room.now_shows(chart)


@pytest.mark.parametrize("is_locked", [False, True])
async def test_an_archived_thread_stops_no_other_blanking(room, monkeypatch, is_locked):
    thread, http = await room.thread(), room.env.bot.http
    in_channel, in_thread = await room.train(RUDE), await room.train(RUDE, where=thread)
    archived, edit_message = {thread.id}, http.edit_message

    async def edit_unless_archived(channel, *more, **named):
        if channel in archived:
            raise discord.HTTPException(Mock(status=400), {"code": 50083})
        return await edit_message(channel, *more, **named)

    async def unarchive(channel, **_):
        if is_locked:
            raise discord.Forbidden(Mock(status=403), "Missing Permissions")
        archived.clear()

    monkeypatch.setattr(http, "edit_message", edit_unless_archived)
    monkeypatch.setattr(http, "edit_channel", unarchive)
    notices = (await room.forget()).followups
    assert "taken down" in room.now_shows(in_channel)
    assert ("taken down" in room.now_shows(in_thread, thread), len(notices)) == (
        not is_locked,
        is_locked,
    )
    if is_locked:
        assert f"/{thread.id}/{in_thread.message.id}" in notices[0]
        archived.clear()
        await room.env.bot.get_cog("Sweeper").sweep()
        assert "taken down" in room.now_shows(in_thread, thread)


async def test_a_students_undo_waits_for_a_teachers_vote(room, monkeypatch):
    learnt = await room.train(PETS)
    contest = await room.run("lab rewards", room.teacher)
    assert "after the round" in await room.press(learnt, "Undo")
    assert "vote is in" in await room.press(contest, "1", room.bob)
    later = time.time() + 11 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert "Removed" in await room.press(learnt, "Undo")
    assert room.now_shows(contest).buttons == []


async def test_speech_is_worked_out_once_and_no_server_waits_for_another(caller, monkeypatch):
    services, made, may_finish = caller.services, [], threading.Event()
    speech_of = speech.speech_of

    def slowly(text, stream):
        made.append(text)
        assert "slow" not in text or may_finish.wait(30)
        return speech_of(text, stream)

    monkeypatch.setattr(speech, "speech_of", slowly)
    busy = [Caller(services, Place(f"busy {n}", n), user) for n in (1, 2, 3) for user in (n, n + 5)]
    for each in busy[::2]:
        await add_sources(each, [Material.typed(f"I like them. It is slow in {each.user}.")])
    await add_sources(caller, [Material.typed("We like them.")])
    waiting = [asyncio.create_task(reply(each, "pizza")) for each in busy]
    while len(made) < 3:
        await asyncio.sleep(0.01)
    assert (await reply(caller, "pizza")).explanation.text.endswith(" We like pizza.")
    may_finish.set()
    await asyncio.gather(*waiting)
    assert len(made) == len(set(made)) == 4


async def test_removed_text_leaves_the_memory(room):
    cache = room.env.bot.services.channels.cache
    await room.train("I like them.")
    learnt = await room.train("Quokkas like them.")
    await room.run("reply", message="pizza")
    assert sum(isinstance(key, MadeFrom) for key in cache) == 2
    await room.press(learnt, "Undo")
    assert [isinstance(key, MadeFrom) for key in cache] == [True]


async def test_a_student_who_has_voted_cannot_show_the_class_the_answer(room):
    await room.train(PETS)
    earlier = await room.run("generate")
    question = await room.run("play next-word", room.teacher)
    await room.press(question, question.buttons[0])
    assert (await room.run("generate")).private
    assert (await room.press(earlier, "Again")).private
