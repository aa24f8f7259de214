"""/lesson, with a teacher and thirty students who press only buttons."""

import asyncio
import re
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from cogs.lesson.files import read_lesson
from cogs.privacy import forgetting
from tests.chat.test_care import is_care
from tests.classroom import reply_of
from tests.quizzing import marks_sheet, sit
from tests.tiny_transformer import write_transformer

NO_LIMITS = {f"{scope}_per_minute": 10**6 for scope in ("user", "channel", "server")}


class Lesson:
    def __init__(self, room, posted):
        self.room, self.posted = room, posted

    @property
    def card(self):
        return self.room.now_shows(self.posted)

    async def press(self, label, who=None):
        return await self.room.press(self.card, label, who)

    async def turn(self, label="Next"):
        return await self.press(label, self.room.teacher)

    async def go_to(self, title):
        while title not in self.card.text.split("\n")[0]:
            await self.turn()

    async def write(self, text, who):
        form = await who.click(self.card.message, label="Do it")
        return reply_of(await who.submit_modal(form, {"text": text}))

    async def count(self):
        await self.room.env.advance_time(4)
        return next(each["label"] for each in self.card.controls if "count" in each["custom_id"])


async def start(room, number=1, at=""):
    lesson = Lesson(room, await room.run("lesson start", room.teacher, lesson=number))
    await lesson.go_to(at)
    return lesson


def words_of_lesson_4(settings):
    """Spelt a letter at a time, its prompts would be too long."""
    return re.findall(" [A-Za-z]+", repr(read_lesson(settings, 4)))


def public_posts(room):
    return sum(not post.flags.ephemeral for post in room.channel.history())


def stored(room):
    with closing(sqlite3.connect(room.settings.database_path)) as connection:
        return [
            connection.execute(sql, [str(room.channel.id)]).fetchall()
            for sql in (
                "SELECT * FROM sources WHERE channel = ?",
                "SELECT locked, transformer FROM channels WHERE id = ?",
            )
        ]


async def a_channel_in_use(room):
    await room.run("train", room.teacher, corpus="hungry-hen")
    await room.train("Quokkas hop.")
    await room.run("teacher weight", room.teacher, source="quokkas", weight=7)
    await room.run("teacher lock", room.teacher)
    return stored(room), room.counts()


@pytest.mark.settings(**NO_LIMITS)
@pytest.mark.parametrize("number", range(1, 6))
async def test_thirty_students_take_the_lesson(room, settings, number):
    before, plan = await a_channel_in_use(room), read_lesson(settings, number)
    write_transformer(settings.transformer_path, words_of_lesson_4(settings))
    students = {f"student{n:02}": room.student(f"student{n:02}") for n in range(30)}
    posts, dice, marks = public_posts(room), Random(number), {}
    lesson = await start(room, number)
    for place, step in enumerate(plan.steps, 1):
        assert lesson.card.text.startswith(f"Step {place} of {len(plan.steps)}: {step.title}")
        notes = await lesson.turn("Notes")
        assert notes.private
        assert all(f"{each}:" in notes for each in "Time Ask Answer mistake Easier Harder".split())
        votes = Counter()
        if "The teacher's Do it" in lesson.card:
            await play_a_round(room, await lesson.turn("Do it"), students.values())
        for name, student in students.items():
            if step.vote:
                votes[letter := dice.choice("ABCDEF"[: len(step.vote)])] += 1
                assert (await lesson.press(letter, student)).private
            if step.words:
                assert "Added." in await lesson.write("The best snack is cake.", student)
            elif step.do and "The teacher's Do it" not in lesson.card:
                answer = await lesson.press("Do it", student)
                assert answer.private and "Current step" in answer.buttons, answer
                if step.part == "quiz":
                    right, _ = await sit(room, answer, student, lambda: dice.random() < 0.7)
                    marks[name] = sum(right)
        if step.vote or "The teacher's Do it" not in lesson.card:
            assert set(re.findall(r"\d+", await lesson.count())) == {"30"}
        if step.has_a_reveal:
            check_the_reveal(step, await lesson.turn(), votes)
        assert "{" not in lesson.card.text + notes.text
        assert "quokkas hop ." not in room.counts()
        await lesson.turn()
    assert "The end of Lesson" in lesson.card
    assert (stored(room), room.counts()) == before
    assert public_posts(room) - posts <= 2
    sheet = await marks_sheet(room)
    assert {row["username"]: int(row[f"lesson {number}: right"]) for row in sheet} == marks
    assert len(marks) == 30


async def play_a_round(room, round_, students):
    assert not round_.private
    for student in students:
        assert "Your vote is in" in await room.press(round_, round_.buttons[0], student)
    assert "30 votes" in await room.press(round_, round_.buttons[-1], room.teacher)


def check_the_reveal(step, card, votes):
    if step.secret:
        assert card.text.count("· surprise") == len(votes)
    elif step.vote:
        shown = re.findall(r"(\d+) votes?$", card.text, re.M)
        assert list(map(int, shown)) == [votes[letter] for letter in "ABCDEF"[: len(step.vote)]]
        assert card.text.count("✅") == bool(step.right)
    if step.pool:
        assert " of 30 " in card
        assert "The class" in card.chart


@pytest.mark.parametrize("number", range(1, 6))
def test_a_lesson_has_a_hook_half_an_hour_of_activity_and_a_closing_question(settings, number):
    lesson = read_lesson(settings, number)
    parts = [step.part for step in lesson.steps]
    assert (parts[0], parts[-2:]) == ("hook", ["closing question", "quiz"])
    assert 25 <= sum(step.minutes for step in lesson.steps if step.part == "activity") <= 33
    assert lesson.minutes <= 42
    assert lesson.big_ideas


async def test_a_pool_tallies_each_students_first_roll_however_it_was_made(room):
    lesson = await start(room, at="Roll real dice")
    students, words = [room.student(f"s{n}") for n in range(12)], Counter()
    for student in students[:4]:
        await lesson.press(lesson.card.buttons[0], student)
        words["hen"] += 1
    for student in students[4:8]:
        words[(await lesson.press("Do it", student)).sentence.split()[1].strip(".")] += 1
    for student in students[8:]:
        typed = await room.run("generate", student, prompt="the", model="bigram")
        words[typed.sentence.split()[1].strip(".")] += 1
        assert typed.private and "Show the class" not in typed.buttons
    await room.run("generate", room.bob, prompt="a", model="bigram")
    for student in students:
        await lesson.press(lesson.card.buttons[1], student)
    assert await lesson.count() == "12 done"
    shown = await lesson.turn()
    assert f"{words['hen']} of 12 rolled “hen”, and the row said 5.2." in shown
    assert "The row gives it 43.8% of the rolls." in shown
    assert f"fox {words['fox']}, duck {words['duck']}" in shown.chart


async def test_on_a_projector_the_bot_rolls_for_the_class(room):
    lesson = await start(room, at="Everybody rolls")
    assert "The hen ate a" in await lesson.turn("Do it")
    shown = await lesson.turn()
    assert "the bot had 30 goes" in shown
    assert "and the row said 15." in shown


async def test_a_student_predicts_first_and_nobody_sees_the_vote(room):
    lesson = await start(room, at="Count the pairs")
    text = lesson.card.text
    own = await lesson.press("Do it")
    assert "Press a letter first." in own
    own = await room.press(await room.press(own, "A"), "C")
    assert "You picked C." in own
    chart = await room.press(own, "Do it")
    assert (chart.message.id, "seed ×4" in chart.chart) == (own.message.id, True)
    assert "cannot change" in await lesson.press("B")
    assert lesson.card.text == text
    await lesson.turn()
    assert "1 vote" in await room.press(await room.press(chart, "Hotter"), "Current step")


async def test_thirty_presses_make_two_edits(room):
    lesson = await start(room, at="One word of memory")
    edits = []

    async def note(event):
        if event.message_id == lesson.posted.message.id:
            edits.append(event)

    room.env.bot.add_listener(note, "on_raw_message_edit")
    for number in range(30):
        await lesson.press("A", room.student(f"s{number}"))
    assert await lesson.count() == "30 voted · 0 done"
    assert len(edits) == 2


async def test_only_a_teacher_turns_the_page_or_reads_the_notes(room):
    lesson = await start(room, 3, at="Vote for the best")
    for label in ("Next", "Back", "Notes"):
        assert "Only a teacher" in await lesson.press(label)
    assert "The teacher starts this one" in await lesson.press("Do it")
    assert "Vote for the best" in lesson.card


async def test_two_teachers_pressing_at_once_turn_one_page(room):
    colleague = room.school.add_member(room.env.create_user("colleague"), roles=[room.staff])
    lesson = await start(room, at="Count the pairs")
    notes = await lesson.press("Notes", colleague)
    await lesson.turn()
    notes = await room.press(notes, "Next", colleague)
    assert "✅" in lesson.card
    assert "Step 3" in await room.press(notes, "Next", colleague)
    assert "Step 3" in lesson.card
    assert "✅" in await lesson.turn("Back")


async def test_it_goes_on_after_a_restart_and_a_night_for_a_latecomer_too(room):
    before = await a_channel_in_use(room)
    lesson = await start(room, at="Count the pairs")
    stale = await lesson.press("C")
    await room.env.advance_time(86_400)
    await room.restart()
    await forgetting.sweep(room.env.bot.services, 0, lambda server: True)
    assert "1 vote" in await lesson.turn()
    assert "seed ×4" in (await lesson.press("Do it", room.student("late"))).chart
    await lesson.turn()
    assert "moved on" in await room.press(stale, "Do it")
    assert "Not yet: ann, late" in await lesson.turn("Notes")
    assert "back as it was" in await room.run("lesson end", room.teacher)
    assert (stored(room), room.counts()) == before
    assert ("The end of" in lesson.card, lesson.card.buttons) == (True, [])


async def test_starting_again_posts_the_same_step_and_another_lesson_must_wait(room):
    old = await start(room, at="Count the pairs")
    new = await start(room)
    assert ("Step 2" in new.card, "newer card" in old.card) == (True, True)
    assert "Lesson 1 is still open" in await room.run("lesson start", room.teacher, lesson=2)
    notes = await new.turn("Notes")
    await (
        room.env.bot.get_channel(room.channel.id)
        .get_partial_message(new.posted.message.id)
        .delete()
    )
    assert "✅" in (await room.press(notes, "Next", room.teacher)).followups[0]


async def test_nothing_else_changes_the_model_meanwhile(room, prattle):
    await room.train(where=room.other_channel)
    thread = await room.thread()
    await start(room)
    before = stored(room)
    refusals = [
        await room.run("train", text="Late."),
        await room.run("train", room.teacher, corpus="see-spot"),
        await room.run("teacher weight", room.teacher, source="hen", weight=2),
        await room.run("teacher lock", room.teacher),
        await room.run("teacher copy", room.teacher, channel=room.other_channel),
        await room.run("teacher copy", room.teacher, thread, channel=room.channel),
        await room.press(
            await room.run("teacher reset", room.teacher), "Reset the model", room.teacher
        ),
        await asyncio.to_thread(
            prattle.fails, "train", "--text", "A.", "--channel", room.channel.id
        ),
    ]
    assert all("A lesson is using" in each for each in refusals)
    assert "Only they or a teacher" in await room.run("model remove", source="hen")
    assert stored(room) == before


async def test_the_transformer_is_open_only_while_its_lesson_runs(room, settings):
    write_transformer(settings.transformer_path, words_of_lesson_4(settings))
    await start(room, 4)
    assert "A real transformer" in await room.run("lab transformer")
    await room.run("lesson end", room.teacher)
    assert "must open this lab" in await room.run("lab transformer")


async def test_a_round_left_open_holds_nobody_back(room):
    lesson = await start(room, 2)
    await lesson.turn("Do it")
    await lesson.turn()
    await lesson.press("A")
    assert "Why these words?" in (await lesson.press("Do it")).buttons


async def test_teams_share_an_equal_allowance_and_a_cheat_is_flagged(room, settings):
    lesson = await start(room, 2, at="Build the best model")
    secret = next(step.secret for step in read_lesson(settings, 2).steps if step.secret)
    cook, cheat = room.student("cook"), room.student("cheat")
    assert "Pick your team" in await room.run("train", text="Rain.")
    for who, team in ((room.ann, "A"), (room.bob, "A"), (cook, "B"), (cheat, "C")):
        await lesson.press(team, who)
    assert "52 words left" in await lesson.write("It will be sunny in the south today.", room.ann)
    assert "48 words left" in await room.run("train", room.bob, text="Heavy rain is coming.")
    assert "A lesson is using" in await room.run("train", cook, corpus="weather")
    assert "has 60 left" in await room.run("train", cook, text="Stir the soup. " * 21)
    assert "ordinary words" in await room.run("train", cook, text="itwillbecoldandcloudy" * 9)
    await room.run("train", cook, text="Stir the soup. " * 20)
    for sentence in secret.replace(",", "").split(". "):
        await room.run("train", cheat, text=sentence)
    assert "stir the soup" not in room.counts()
    shown = await lesson.turn()
    assert re.search(
        r"`1` Team Owl · 12 words.*`2` Team Fox · 60 words.*🚩 Team Hen", shown.text, re.S
    )
    assert "takes no new text" in await room.run("train", text="It will be cold.")


async def test_the_classs_sentences_are_checked_used_and_then_deleted(room):
    lesson, cat = await start(room, 3, at="Your words"), room.student("cat")
    assert is_care((await lesson.write("i get bullied", room.ann)).raw)
    assert "not a person" in await lesson.write("gossip", room.ann)
    await room.press(await lesson.write("The best snack is glue.", room.ann), "Take back my last")
    await lesson.write("The best snack is quokka.", room.ann)
    await room.run("train", room.bob, text="The best snack is mud.")
    await lesson.write("The best snack is wombat.", cat)
    assert "quokka" not in await room.run("model sources", cat)
    assert "snack is mud" not in room.counts()
    listed = await room.press(await lesson.turn("Notes"), "Read their sentences", room.teacher)
    assert "bob: The best snack is mud." in listed
    await room.pick(listed, "2.", room.teacher)
    await room.forget(cat)
    assert b"wombat" not in room.stored_bytes()
    assert await lesson.count() == "2 done"
    await lesson.turn()
    assert (await lesson.press("Do it", room.bob)).sentence == "The best snack is quokka."
    shown = await room.run("predict", room.teacher, context="snack is")
    await room.run("lesson end", room.teacher)
    assert "taken down" in room.now_shows(shown)
    await forgetting.sweep(room.env.bot.services, 0, lambda server: True)
    assert b"quokka" not in room.stored_bytes()


async def test_a_source_that_is_set_aside_can_still_be_forgotten(room):
    await room.train("Quokkas hop.")
    await start(room)
    await room.forget()
    assert b"uokka" not in room.stored_bytes()
    await room.run("lesson end", room.teacher)
    assert room.counts() == {}


async def test_the_pack_comes_in_private(room):
    pack = await room.run("lesson pack", room.teacher, lesson=1)
    assert pack.private
    for part in ("slides", "worksheet", "key"):
        assert (await pack.file(f"lesson-1-{part}.pdf")).startswith(b"%PDF")
    choices = await room.teacher.autocomplete(room.channel, "lesson start", "lesson", "")
    assert [each["value"] for each in choices] == [1, 2, 3, 4, 5]
