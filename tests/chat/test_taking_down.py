"""Removed text is never shown again, and nobody else's work goes with it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.chat.test_privacy import rows_in

RUDE = "Zebedee smells of quokkas."
ESSAY = ("essay.txt", b"Owls hoot at dusk.")


@pytest.mark.parametrize("how", ["undo", "remove", "reset", "forget", "terminal", "crash"])
async def test_removed_words_are_never_shown_again(room, prattle, how):
    await room.run("train", room.teacher, corpus="hungry-hen")
    learnt = await room.train(RUDE)
    quoting = await room.run("generate", room.bob, prompt="smells", private=True)
    offering = await room.run("generate", room.bob, prompt="unheard", source="2", private=True)
    chart = await room.pick(await room.run("predict", room.bob, context="smells"), "of", room.bob)
    assert "quokkas" in await room.press(quoting, "Why these words?", room.bob)

    shown = []
    if how == "undo":
        shown += [await room.press(learnt, "Undo")]
    elif how == "remove":
        shown += [await room.run("model remove", room.teacher, source="2")]
    elif how == "reset":
        question = await room.run("teacher reset", room.teacher)
        shown += [await room.press(question, "Reset the model", room.teacher)]
    elif how == "forget":
        shown += [await room.forget()]
    elif how == "terminal":
        await asyncio.to_thread(prattle, "model", "remove", 2, "--channel", room.channel.id)
    else:  # only the first of the two databases was changed
        with closing(sqlite3.connect(room.settings.database_path)) as connection, connection:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("DELETE FROM sources WHERE id = 2")

    for message, button in [
        (quoting, "Why these words?"),
        (offering, "Why these words?"),
        (quoting, "Again"),
        (chart, "Hotter"),
    ]:
        assert "deleted" in await room.press(message, button, room.bob)
    if not shown:
        await room.restart()  # which sweeps
    assert "Removed" in room.now_shows(learnt)
    assert not any(
        "ebedee" in each or "uokkas" in each for each in [*shown, room.now_shows(learnt)]
    )
    assert len(rows_in(room, "records")) <= 1  # the chart before its pick holds only a prompt
    assert rows_in(room, "cards") == ([] if how == "reset" else [rows_in(room, "cards")[0]])


async def test_a_removal_says_where_a_copy_remains(room):
    await room.train(RUDE)
    await room.run("teacher copy", room.teacher, room.other_channel, channel=room.channel)
    assert "still in 1 other channel" in await room.run("model remove", room.teacher, source="1")


async def test_forgetting_asks_first_and_shows_what_will_go(room):
    await room.run("train", corpus="see-spot")
    await room.train(RUDE)
    await room.run("generate")
    before = room.counts()
    question = await room.run("forget-me")
    assert question.private
    going, staying = question.text.split("This will stay")
    assert all(part in going for part in ("1 source in 1 channel", RUDE, "1 saved reply"))
    assert "See Spot" in staying
    await room.press(question, "Cancel")
    assert room.counts() == before


@pytest.mark.parametrize("word", ["Quokkas.", "The."])
async def test_forgetting_takes_nothing_of_a_classmates(room, word):
    await room.train(word)  # the oldest source, and one of them is a word that the book has too
    await room.run("train", room.teacher, corpus="austen-style")
    sentences = [await room.run("generate", room.bob, seed=seed) for seed in range(5)]
    sentences.append(await room.press(await room.run("generate", seed=1), "Hotter", room.bob))
    chart = await room.run("predict", room.teacher)
    table = await room.run("model table", room.teacher)
    contest = await room.run("lab rewards", seed=1)
    await room.press(contest, "1", room.bob)
    assert "Forgotten" in await room.forget()

    for sentence in sentences:
        assert "Longest copy" in await room.press(sentence, "Why these words?", room.bob)
    assert "> The …" in await room.pick(chart, "the ", room.teacher)
    assert "Page 2" in await room.press(table, "Next", room.teacher)
    assert "with 1 vote" in await room.press(contest, "Close the round", room.teacher)
    rewarded = room.counts()
    await room.forget(room.teacher)
    assert room.counts() == rewarded


async def test_a_chart_outlives_a_word_that_it_offered(room):
    await room.train("Cats nap.", who=room.bob)
    await room.train("Quokkas hop.")
    chart = await room.run("predict", room.bob)
    await room.forget()
    assert "no longer a choice" in await room.pick(chart, "quokkas", room.bob)
    assert "> Cats …" in await room.pick(chart, "cats", room.bob)


@pytest.mark.parametrize("how", ["forget", "undo"])
async def test_whoever_was_told_already_learnt_keeps_the_file(room, how):
    learnt = await room.run("train", file=("anns-diary.txt", ESSAY[1]))
    assert "Already learnt" in await room.run("train", room.bob, file=ESSAY)
    before = room.counts()
    await (room.forget() if how == "forget" else room.press(learnt, "Undo"))
    assert room.counts() == before
    assert "essay.txt\n*file, 5 tokens · added by bob" in await room.run("model sources")
    assert "diary" not in room.now_shows(learnt)
    await room.forget(room.bob)
    assert room.counts() == {}
    assert b"diary" not in room.stored_bytes()


async def test_a_claim_goes_with_its_sender_and_never_stops_a_teacher(room):
    for remove in (room.forget, lambda: room.run("model remove", room.teacher, source="essay.txt")):
        await room.run("train", file=ESSAY)
        await room.run("train", room.bob, file=ESSAY)
        if remove == room.forget:
            await room.forget(room.bob)
        await remove()
        assert room.counts() == {}


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("model remove", {}, "#1` A file"),
        ("teacher weight", {"weight": 3}, "counts 3 times"),
        ("generate", {"prompt": "owls", "private": True}, "Owls hoot at dusk."),
        ("predict", {}, "1 choice"),
        ("compare", {}, "Owls"),
        ("score", {"sentence": "Owls hoot at dusk."}, "1/1 = 1"),
        ("model show", {}, "5 tokens"),
        ("model table", {}, "owls"),
        ("model export", {}, "trigrams.csv"),
        ("lab beam", {}, "Owls"),
        ("lab collapse", {}, "Owls"),
        ("lab similar", {"word": "owls"}, "owls"),
        ("lab booklet", {}, "2 pages"),
    ],
)
async def test_every_command_asks_which_of_two_equal_titles(room, command, options, shown):
    await room.run("train", file=ESSAY)
    await room.run("train", room.bob, file=("essay.txt", b"Bees hum."))
    before = room.counts()
    question = await room.run(command, room.teacher, source="essay.txt", **options)
    assert question.private
    assert "`#1` essay.txt · 5 tokens · from ann" in question
    assert "`#2` essay.txt · 3 tokens · from bob" in question
    assert room.counts() == before
    answer = await room.pick(question, "#1 ann", room.teacher)
    assert shown in answer
    assert answer.private == ("private" in options)


async def test_a_button_keeps_its_source_when_a_namesake_arrives(room, prattle):
    await room.run("train", file=ESSAY)
    sentence = await room.run("generate", source="essay.txt")
    await room.run("train", room.bob, file=("essay.txt", b"Bees hum."))
    assert (await room.press(sentence, "Again")).sentence == "Owls hoot at dusk."
    arguments = ("model", "remove", "essay.txt", "--channel", room.channel.id)
    assert f"#2 from user {room.bob.id}" in await asyncio.to_thread(prattle.fails, *arguments)


async def test_a_lock_covers_threads_and_removals_but_not_forgetting(room):
    thread = await room.thread()
    await room.run("teacher lock", room.teacher, thread, locked=False)  # in an earlier lesson
    learnt = [await room.train(where=place) for place in (room.channel, thread)]
    await room.run("teacher lock", room.teacher)
    for place, card in zip(
        (room.channel, thread, await room.thread("new")), [*learnt, None], strict=True
    ):
        assert "locked" in await room.run("train", where=place, text="Cats nap.")
        assert "locked" in await room.run("model remove", where=place, source="spot")
        assert not card or "locked" in await room.press(card, "Undo")
    await room.run("teacher lock", room.teacher, thread, locked=False)
    await room.train("Cats nap.", where=thread)
    assert "locked" in await room.run("train", text="Cats nap.")
    await room.forget()
    assert room.counts() == room.counts(where=thread) == {}
