"""What /generate shows of its context before any list is opened."""

import re

import pytest

from bot.text import is_word
from tests.ngram.helpers import tokenize

HEN = "The old hen ate a seed with great relish."
FOX = "A fox met a hare with great ears and a hat."


async def test_a_large_model_is_kept_short_unless_somebody_asks_otherwise(room):
    await room.run("train", corpus="austen-style")
    reply = await room.run("generate")
    for button in ("Again", "Again", "Hotter"):
        assert "Kept short" in reply
        assert 5 <= sum(map(is_word, tokenize(reply.sentence))) <= 15
        reply = await room.press(reply, button)
    for asked in ({"seed": 1}, {"strategy": "plain"}, {"temperature": "cold"}):
        assert "Kept short" not in await room.run("generate", **asked)


async def test_a_paper_model_stays_plain(room):
    await room.run("train", corpus="hungry-hen")
    assert "Kept short" not in await room.run("generate")


def test_the_terminal_stays_plain(prattle):
    generate = ("generate", "--corpus", "austen-style")
    assert "Kept short" not in prattle.attempt(*generate)[2]
    assert "Kept short" in prattle.attempt(*generate, "--strategy", "short")[2]


@pytest.mark.parametrize(
    ("asked", "line"),
    [
        ({"prompt": "a cat"}, "No gambles: after “cat naps”, ‹stop› was the only choice"),
        ({"prompt": "a dog"}, r"Biggest gamble: after “a dog” it picked \w+, a 1 in 2 chance"),
        ({"prompt": "a dog", "temperature": "cold"}, "A tie: after “a dog”, 2 choices were level"),
        ({"prompt": "dog cat"}, "It had never seen “dog cat”, so it fell back to “cat”"),
        ({"prompt": "a yak"}, "It had never seen “yak”, so it fell back to no context"),
    ],
)
async def test_the_card_names_a_context(room, asked, line):
    await room.train("A cat naps. A dog runs. A dog digs.")
    assert re.search(line, (await room.run("generate", **asked)).text)


async def test_the_picture_says_where_one_source_turns_into_another(room):
    for text in (HEN, FOX):
        await room.train(text)
    crossed = "The old hen ate a seed with great ears and a hat."
    replies = [await room.run("generate", prompt="the old", seed=seed) for seed in range(8)]
    reply = next(each for each in replies if each.sentence == crossed)
    why = await room.press(reply, "Why these words?")
    assert re.match(r"Tokens 1 to 8 are from The old hen.* 9 to 13 are from A fox", why.chart)
    assert "old given, hen 100%" in why.chart
    assert "great 100%, ears 50%" in why.chart
    listed = await room.press(why, "List every word")
    assert (listed.chart, "with great → ears · 50%" in listed) == ("", True)
    assert (await room.press(listed, "The picture")).chart == why.chart


async def test_go_on_adds_a_sentence_in_place_and_explains_both(room):
    await room.train("Cats nap. Dogs dig.")
    reply = await room.run("generate", prompt="cats")
    longer = await room.press(reply, "Go on")
    assert (longer.sentence, longer.message.id) == ("Cats nap. Dogs dig.", reply.message.id)
    listed = await room.every_word(longer)
    assert ("→ nap" in listed, "→ dig" in listed, "and then fresh rolls" in listed) == (True,) * 3


async def test_pick_the_next_word_hands_the_sentence_to_predict(room):
    await room.train("Cats nap. Dogs dig.")
    chart = await room.press(await room.run("generate", prompt="cats"), "Pick the next word")
    assert (chart.private, "Cats nap." in chart, "dogs" in chart.chart.lower()) == (True,) * 3


async def test_a_quotation_is_as_it_was_printed(room):
    await room.train('"OH, my _dear_ sir," cried Ann, “how very odd!”')
    why = await room.press(
        await room.run("generate", prompt="oh, my dear sir, cried ann, how"), "Why these words?"
    )
    quotation = (await room.pick(why, "12.")).text.replace("__", "")
    assert '"OH, my' in quotation
    assert "“how very odd!”" in quotation
