"""Quizzes, marks and groups."""

import re

import discord
import pytest

from cogs.privacy import forgetting
from tests.quizzing import answer, marks_sheet, sit


async def test_a_quiz_survives_a_restart_and_a_change_of_model(room):
    await room.run("train", room.teacher, corpus="austen-style")
    first = await room.run("play quiz")
    assert first.private
    assert first.text != (await room.run("play quiz", room.bob)).text
    assert first.text == (await room.run("play quiz")).text
    await room.restart()
    await room.train("Cats nap.")
    second = await room.press(await answer(room, first, room.ann), "Next question")
    await room.run("model remove", room.teacher, source="austen")
    replaced = await room.press(second, "A")
    assert "text was removed" in replaced
    assert "Question 2 of 8" in replaced
    _, last = await sit(room, replaced, room.ann, lambda: True)
    assert "You got 8 of 8." in last


async def test_a_question_is_marked_once_and_practice_is_kept_apart(room):
    card, same = await room.run("play quiz"), await room.run("play quiz")
    card = await room.press(await answer(room, card, room.ann, False), "Next question")
    assert "has been answered" in await room.press(same, "A")
    _, last = await sit(room, card, room.ann, lambda: True)
    assert "To work on: counting a pair." in last
    practice = await room.run("play quiz", where=await room.thread())
    _, last = await sit(room, practice, room.ann, lambda: True)
    assert "Your first attempt was 7 of 8." in last
    [row] = await marks_sheet(room)
    assert [
        row[f"{each}: right"] for each in ("first attempts", "practice", "counting a pair")
    ] == ["7", "8", "0"]
    marks = await room.run("teacher marks", room.teacher)
    assert (marks.private, "Under half right: counting a pair." in marks) == (True, True)
    assert "No student has answered" in await room.run(
        "teacher marks", room.teacher, room.other_channel
    )


async def test_no_question_has_a_masked_word(room):
    await room.train("The shit ate a seed. The shit ate a crap. The shit ate a seed. " * 2)
    card = await room.run("play quiz")
    for _ in range(7):
        assert "▒" not in card
        card = await room.press(await answer(room, card, room.ann), "Next question")


async def test_names_stay_text_are_not_stored_and_marks_can_be_forgotten(room):
    sly = room.student("=cmd|x,y")
    for who in (sly, room.ann):
        await answer(room, await room.run("play quiz", who), who)
    assert [row["student"] for row in await marks_sheet(room)] == ["'=cmd|x,y", "ann"]
    assert b"cmd|x" not in room.stored_bytes()
    assert "marks for 1 quiz" in await room.run("forget-me", sly)
    await room.forget(sly)
    assert [row["student"] for row in await marks_sheet(room)] == ["ann"]


@pytest.mark.settings(marks_days=1e-9)
async def test_marks_expire(room):
    await answer(room, await room.run("play quiz"), room.ann)
    await forgetting.sweep(room.env.bot.services, 0, lambda server: True)
    assert "No student has answered" in await room.run("teacher marks", room.teacher)


async def test_groups_are_ranked_fairly_and_only_if_the_teacher_can_see_them(room):
    test = "Rain will spread from the west, and it will be cold in the north."
    for name, options in (
        ("cooks", {"text": "Stir the soup and put it in the pot. " * 500}),
        ("cheats", {"text": f"Hello. {test}"}),
        ("forecasters", {"text": "It will be cold and wet. Rain will come from the north."}),
        ("borrowers", {"corpus": "weather"}),
    ):
        await room.run("train", where=await room.thread(name), **options)
    secret = await room.thread("secret", discord.ChannelType.private_thread)
    await room.env.bot.get_channel(secret.id).add_user(discord.Object(room.ann.id))
    await room.train(where=secret)
    card = await room.run("teacher groups", room.teacher, text=test)
    assert re.search(r"`1` forecasters.*`2` cooks.*cheats · 🚩 not ranked", card.text, re.S)
    assert "borrowers · not ranked: no words of its own" in card
    assert "1 trained thread left out" in card
    assert (card.private, "secret" in card) == (False, False)
    await room.env.bot.get_channel(secret.id).add_user(discord.Object(room.teacher.id))
    card = await room.run("teacher groups", room.teacher)
    assert (card.private, "secret" in card, "8 tokens from See Spot" in card) == (True, True, True)


async def test_a_quiz_opened_in_a_thread_has_the_same_question_in_its_channel(room):
    thread = await room.thread()
    await room.run("train", room.teacher, thread, corpus="austen-style")
    for options in ({}, {"lesson": 3}):
        first = await room.run("play quiz", where=thread, **options)
        again = await room.run("play quiz", **options)
        assert again.text == first.text
        await answer(room, again, room.ann)


async def test_marks_tell_namesakes_apart_and_leave_teachers_out(room):
    colleague = room.school.add_member(room.env.create_user("colleague"), roles=[room.staff])
    twins = [room.school.add_member(room.env.create_user(f"sam{n}"), nick="Sam") for n in (1, 2)]
    for who in (room.teacher, colleague, *twins):
        await answer(room, await room.run("play quiz", who), who)
    sheet = await marks_sheet(room)
    assert [(row["student"], row["username"]) for row in sheet] == [
        ("Sam", "sam1"),
        ("Sam", "sam2"),
    ]
    assert "2 right of 2" in await room.run("teacher marks", room.teacher)
