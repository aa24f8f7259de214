"""A student's look-ups stay out of the channel, and every caption follows from its result."""

import re

import pytest

from bot.text import is_word
from tests.ngram.helpers import tokenize

LOOK_UPS = [
    ("predict", {"context": "ate a"}),
    ("score", {"sentence": "The hen ran."}),
    ("compare", {}),
    *((f"model {name}", {}) for name in ("show", "table", "sources", "export")),
    *(
        (f"lab {name}", {})
        for name in ("beam", "collapse", "similar", "booklet", "facts", "bias", "memory")
    ),
]


@pytest.fixture
async def hen(room):
    await room.run("train", room.teacher, corpus="hungry-hen")
    return room


@pytest.mark.parametrize(("command", "options"), LOOK_UPS)
async def test_a_students_look_up_is_private_until_it_is_shown(hen, command, options):
    assert not (await hen.run(command, hen.teacher, **options)).private
    mine = await hen.run(command, **options)
    shown = await hen.press(mine, "Show the class")
    assert (mine.private, shown.private, "Show the class" in shown.buttons) == (True, False, False)
    assert shown.text == f"{mine.text}\n*Shown by ann*"
    assert [a.filename for a in shown.message.attachments] == [
        a.filename for a in mine.message.attachments
    ]
    assert (await hen.press(mine, "Show the class")).private


async def test_what_is_shown_is_the_card_as_it_stands(hen):
    chart = await hen.pick(await hen.run("predict", context="ate a"), "worm")
    assert "Ate a worm" in await hen.press(chart, "Show the class")


async def test_removed_words_and_a_rounds_answer_cannot_be_shown(hen):
    learnt = await hen.train("Quokkas grin.", who=hen.bob)
    table = await hen.run("model table", word="quokkas")
    await hen.press(learnt, "Undo", hen.bob)
    assert "quokkas" not in await hen.press(table, "Show the class")
    table = await hen.run("model table")
    await hen.run("play next-word", hen.teacher)
    assert "round is open" in await hen.press(table, "Show the class")


async def test_buttons_change_your_own_sentence_in_place(hen):
    first, posts = await hen.run("generate"), len(hen.channel.history())
    for button in ("Again", "Colder", "Hotter"):
        assert (await hen.press(first, button)).message.id == first.message.id
        assert (await hen.press(hen.now_shows(first), button, hen.bob)).private
        first = hen.now_shows(first)
    assert len([m for m in hen.channel.history() if not m.flags.ephemeral]) == posts


async def test_hotter_says_when_nothing_changed(hen):
    seen = set()
    for seed in range(12):
        before = await hen.run("generate", prompt="ate a", seed=seed)
        sentence, after = before.sentence, await hen.press(before, "Hotter")
        seen.add(is_same := after.sentence == sentence)
        assert ("same rolls gave the same words" in after) == is_same
    assert seen == {True, False}


async def test_short_says_how_many_tries_it_took(room):
    await room.run("train", corpus="austen-style")
    replies = [await room.run("generate", strategy="short", seed=seed) for seed in range(20)]
    assert all(5 <= sum(map(is_word, tokenize(each.sentence))) <= 15 for each in replies)
    tries = [int(re.search(r"Kept short: it took (\d+) tr", each.text)[1]) for each in replies]
    assert min(tries) == 1 < max(tries)
    for seed, count in enumerate(tries):
        plain = await room.run("generate", seed=seed)
        assert (plain.sentence == replies[seed].sentence) == (count == 1)
    await room.train("Cats nap.", where=room.other_channel)
    assert "After 50 tries it gave up" in await room.run(
        "generate", where=room.other_channel, strategy="short"
    )


async def test_compare_draws_its_moral_from_its_figures(room):
    morals = set()
    for text in ("Cats nap.", "A red cat sat. A red dog ran. The big cat ran. The big dog sat."):
        await room.train(text)
        for seed in range(8):
            card = (await room.run("compare", seed=seed)).text
            low, high = map(int, re.search(r"copied about (\d+) .* about (\d+)", card).groups())
            morals.add(moral := "more is copied" in card)
            assert moral == (high > low)
            card = (await room.run("compare", seed=seed, by="temperature")).text
            low, high = map(int, re.search(r"cold wrote (\d+) .* boiling (\d+)", card).groups())
            assert ("Heat gives" in card) == (high > low)
    assert morals == {True, False}


async def test_captions_that_depend_on_the_result(hen):
    assert "tie for place 3" in await hen.run("predict", context="ate a", strategy="top-k 3")
    assert "tie" not in await hen.run("predict", context="ate a", strategy="top-k 2")
    assert "sentence is finished" in await hen.run("predict", context="a seed.")
    assert "sentence is finished" not in await hen.run("predict", context="a seed")
    assert "a seed → ‹stop› · ‹stop›" in await hen.run("model table", form="buckets", word="a seed")
    window = await hen.press(await hen.run("model table", form="grid"), "Step through training")
    assert "hen → was makes a new row" in await hen.press(window, "Next")

    where = hen.other_channel
    await hen.train("Go on go on go on go home.", where=where)
    loop = await hen.run("generate", where=where, strategy="top-k 1", model="bigram")
    assert ("loop" in loop, "hotter" in loop) == (True, False)
    assert "What to notice" not in await hen.run("lab similar", where=where, word=".")


async def test_a_longest_copy_is_quoted_as_the_source_has_it(room):
    await room.train("Then “Big  cats nap,” said Al.")
    reply = await room.run("generate", prompt="zzz big cats")
    assert "Longest copy: “Big cats nap,” said Al.”" in await room.press(reply, "Why these words?")


async def test_gibberish_is_more_surprising_than_english(room):
    await room.run("train", corpus="austen-style")
    english, gibberish = [
        float(re.search(r"`(\S+)` Yours", (await room.run("score", sentence=s)).text)[1])
        for s in ("She was very happy to see him.", "I am sure skibidi rizz gyatt.")
    ]
    assert 2 * english < gibberish
