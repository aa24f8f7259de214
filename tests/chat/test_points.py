"""With no options, each lab shows its point, and its caption is true of it."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.ngram.counting import model_of
from bot.safety.masking import mask_for
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.ui import DiscordPen
from cogs.lab.bias import search
from tests.ngram.test_labs import COMEDY

TEXTS = ["austen-style", "hungry-hen", "weather", "recipes", "old-town"]


@pytest.fixture(params=TEXTS)
async def trained(room, request):
    await room.run("train", corpus=request.param)
    return room


async def test_bias_finds_a_slant_or_offers_a_text_that_has_one(trained):
    before, card = trained.counts(), await trained.run("lab bias")
    if "I found no gap" in card:
        assert "mirror" not in card
        card = await trained.press(card, "Show a slanted text")
        assert "brave is likelier after “he was”" in card
    assert ("is likelier after" in card, "too big to be luck" in card.chart) == (True, True)
    assert trained.counts() == before


def test_bias_allows_for_having_searched():
    def text(dice):
        nouns = [f"thing{n}" for n in range(12)]
        people = ["She was", "He was", "Her", "His", "Girl", "Boy"]
        return " ".join(f"{dice.choice(people)} {dice.choice(nouns)}." for _ in range(500))

    assert sum(bool(search(model_of(text(Random(n)))).differing) for n in range(100)) <= 5


def test_bias_is_not_fooled_by_her_as_in_him():
    found = search(
        model_of("I gave her the cup. I saw her. " * 60 + "Her hat fell. His hat fell. " * 20)
    )
    assert not found.differing


async def test_memory_shows_a_change_or_says_why_not(trained):
    usual = await trained.run("lab memory")
    assert re.search("name is → zog.*from 0% to 50%", usual.text, re.S)
    question = await trained.run("lab memory", prompt="My name is Zog. What is my name?")
    assert "my name → is" in question
    nothing = await trained.run("lab memory", prompt="Cats like fish!")
    assert "“fish” is not in the prompt earlier" in nothing
    assert (nothing.chart, "What to notice" in nothing) == ("", False)


async def test_a_score_has_a_scale_and_names_what_cost_most(trained):
    card = await trained.run("score", sentence="The zog saw a quokkasaurus.")
    assert re.findall(r"`[\d.]+` (\w+)", card.text) == ["From", "Shuffled", "Yours"]
    assert "“quokkasaurus”, “zog”" in card
    assert "called smoothing" in card


@pytest.mark.parametrize("sentence", ["The hen saw a cake.", "A seed ate the hen.", "Fox the ran."])
async def test_the_smoothing_page_marks_its_own_least_likely_step(trained, sentence):
    card = await trained.press(await trained.run("score", sentence=sentence), "Smoothing")
    rows = re.findall(r"(◄?)\s+\S+%\s+[<>]?([\d.]+)%", card.text)
    [marked] = [float(chance) for mark, chance in rows if mark]
    assert marked == min(float(chance) for _, chance in rows)


async def test_collapse_adds_up_and_beam_has_one_form_of_chance(trained):
    card = await trained.run("lab collapse", seed=1)
    start, lost, left = map(
        int, re.search(r"had (\d+) .* lost (\d+) .* left (\d+)", card.text).groups()
    )
    assert start - lost == left
    assert card.text.count("Round 8 wrote this") == 2
    assert (await trained.run("lab beam")).text.count("Chance: 1 in ") == 2


async def test_the_formula_is_a_press_away(room):
    await room.run("train", corpus="hungry-hen")
    card = await room.run("predict", context="ate a", temperature="hot")
    assert "power" not in card
    assert re.search(
        r"power 1 ÷ 2.*4 +50% +36.9%", (await room.press(card, "Show the sum")).text, re.S
    )
    assert "Good-Turing" in await room.press(await room.run("model show"), "How do we know?")


async def test_two_rewards_rounds_have_different_titles(room):
    await room.run("train", corpus="hungry-hen")
    for seed in (1, 2):
        contest = await room.run("lab rewards", room.teacher, seed=seed)
        await room.press(contest, "1")
        await room.press(contest, "Close the round", room.teacher)
    assert re.findall(r"round \d", (await room.run("model sources")).text) == ["round 1", "round 2"]


@pytest.mark.parametrize("name", ["unigram", "bigram", "trigram"])
def test_alliteration_that_can_end_is_not_called_a_loop(name):
    model, options = model_of(COMEDY), Options(model=name, strategy="alliteration")
    assert "loop" not in {generate_run(model, options, Random(seed)).stop for seed in range(25)}


@pytest.mark.parametrize(
    ("prompt", "cause"),
    [("a b c d anybody", "“anybody” runs past"), ("zzqx", "cannot count the syllables in “zzqx”")],
)
def test_a_prompt_that_breaks_a_haiku_gets_the_blame(prompt, cause):
    with pytest.raises(UserError, match=cause):
        generate_run(model_of(COMEDY), Options(prompt, strategy="haiku"), Random(1))


@given(
    st.lists(st.lists(st.text("ab", min_size=1, max_size=20), min_size=4, max_size=4), max_size=9)
)
def test_a_table_fits_a_phone_and_loses_no_cell(rows):
    rows = [["word1", "word2", "word3", "count"], *rows]
    _, *lines, _ = DiscordPen(mask_for(None)).grid(rows).split("\n")
    assert max(map(len, lines)) <= 27
    assert " ".join(lines).split() == [cell for row in rows for cell in row]
    assert lines[0].split() == rows[0]


async def test_a_table_too_wide_for_a_phone_is_a_picture(room):
    await room.train("Extraordinarily unaccountable circumstances.")
    card = await room.run("model table")
    assert "extraordinarily unaccountable circumstances 1" in card.chart
