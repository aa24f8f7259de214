from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.predicting import predict
from bot.core.writing import parse_options
from bot.errors import UserError
from bot.ngram.counting import model_of
from bot.ngram.dice import as_dice, dice_ranges
from bot.ngram.model import Row
from bot.ngram.sampling import roll
from bot.sources.catalogue import FOLDER
from bot.steering.haiku import syllables
from bot.steering.options import Options
from bot.text.kinds import ends_sentence, is_word
from cogs.lab.beam import beam_search
from cogs.lab.booklet import dice_needed, plan_booklet
from cogs.lab.collapse import retrain
from cogs.lab.similar import alike_words
from tests.classroom import SEE_SPOT
from tests.ngram.helpers import run_on, tokenize

HEN = (FOLDER / "hungry-hen.txt").read_text("utf-8")
COMEDY = (FOLDER / "austen-style.txt").read_text("utf-8")
WE_GO = "We go home. We go out. We go away. We stay here. We stay here."


@pytest.fixture(scope="module")
def comedy():
    return model_of(COMEDY)


@pytest.mark.parametrize(
    ("strategy", "temperature", "expected"),
    [
        ("top-k 2", "normal", [4 / 6, 2 / 6, 0, 0]),
        ("top-k 3", "normal", [4 / 8, 2 / 8, 1 / 8, 1 / 8]),
        ("TOP_K=2", "cool", [16 / 20, 4 / 20, 0, 0]),
        ("top-k 2", "boiling", [1 / 2, 1 / 2, 0, 0]),
        ("top-p 0.75", "normal", [4 / 6, 2 / 6, 0, 0]),
        ("top-p 0.7", "cool", [1, 0, 0, 0]),
        ("least likely", "cold", [0, 0, 1 / 2, 1 / 2]),
        ("add-one", "normal", [5 / 12, 3 / 12, 2 / 12, 2 / 12]),
    ],
)
def test_strategies_on_counts_of_4_2_1_1(strategy, temperature, expected):
    found = predict(model_of(HEN), parse_options("ate a", "trigram", temperature, strategy))
    chances = {each.token: each.probability for each in found.candidates}
    assert [chances[word] for word in ("seed", "worm", "cake", "fox")] == pytest.approx(expected)


@pytest.mark.parametrize("temperature", ["cold", "normal", "boiling"])
def test_constraints_hold(comedy, temperature):
    def words(strategy, seed):
        run = run_on(comedy, seed, strategy=strategy, temperature=temperature)
        return [step.token for step in run.steps if is_word(step.token)]

    for seed in range(8):
        assert len(said := words("no-repeats", seed)) == len(set(said))
        assert len({word[0] for word in words("alliteration", seed)}) == 1
        poem = run_on(comedy, seed, strategy="haiku", temperature=temperature)
        lines = [
            sum(syllables()[w] for w in tokenize(line) if is_word(w))
            for line in poem.text.split("\n")
        ]
        assert (lines, poem.stop) == ([5, 7, 5], "end")


def test_syllables():
    assert [syllables()[word] for word in ("cat", "happy", "elizabeth", "mr.")] == [1, 2, 4, 2]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Кошка спит.", {"strategy": "haiku"}),
        (SEE_SPOT, {"strategy": "alliteration", "prompt": "zebra"}),
        (SEE_SPOT, {"strategy": "alliteration", "prompt": "see spot", "method": "lesson"}),
    ],
)
def test_a_constraint_that_cannot_be_met_is_a_dead_end(text, options):
    assert run_on(text, **options).stop == "dead-end"


def test_a_strategy_that_can_only_go_round_is_a_loop():
    assert run_on("Go on go on go on go home.", strategy="top-k 1", model="bigram").stop == "loop"


def test_a_beam_finds_what_greedy_misses():
    model, options = model_of(WE_GO), Options(prompt="we", model="bigram")
    assert beam_search(model, options, 1).best.probability == Fraction(1, 5)
    best = beam_search(model, options, 2).best
    assert (best.text, best.probability) == ("We stay here.", Fraction(2, 5))


def test_a_finished_path_keeps_its_place():
    text = "Go. Go. Go far a. Go far b. Go far c."
    search = beam_search(model_of(text), Options(), 2)
    assert (search.best.text, search.best.probability) == ("Go.", Fraction(2, 5))


def test_vocabulary_only_shrinks_unless_the_original_is_kept(comedy):
    result = retrain(comedy, Options(), 10, Random(1))
    alone, kept = result.alone.vocabulary, result.with_original.vocabulary
    assert alone == sorted(alone, reverse=True)
    assert alone[-1] < alone[0] / 2 < kept[-1]


def test_a_cold_model_collapses_at_once():
    result = retrain(model_of(HEN), Options(temperature=0), 2, Random(1))
    assert result.alone.vocabulary == [15, 5, 5]  # "The hen ate a seed."


def test_words_with_the_same_neighbours_are_wholly_alike():
    [dog] = alike_words(model_of("The cat sat. The dog sat."), "cat")
    assert (dog.word, dog.similarity, dog.after, dog.before) == (
        "dog",
        pytest.approx(1),
        ["the"],
        ["sat"],
    )


@given(st.lists(st.integers(1, 500), min_size=1, max_size=30))
def test_dice_ranges_cover_every_roll_once_and_are_within_a_roll_of_fair(counts):
    row = Row.of({str(place): count for place, count in enumerate(counts)})
    digits = dice_needed(row)
    ranges = dice_ranges(row.counts, digits)
    assert [face for each in ranges for face in each.rolls] == list(range(10**digits))
    errors = [
        len(each.rolls) - Fraction(count * 10**digits, row.total)
        for each, count in zip(ranges, row.counts, strict=True)
    ]
    assert max(map(abs, errors)) < 1
    assert all(each.rolls for each in ranges)


@pytest.mark.parametrize("order", [2, 3])
def test_a_cut_booklet_fits_and_has_no_dead_end(comedy, order):
    with pytest.raises(UserError, match=r"would have \d+ pages"):
        plan_booklet(comedy, order)
    cut = plan_booklet(comedy, order, 3)
    assert cut.pages == 3
    contexts = [entry.context for entry in cut.entries]
    assert contexts == sorted(contexts, key=lambda c: (c[0] != "<s>", c))
    for entry in cut.entries:
        for token in entry.tokens:
            assert ends_sentence(token) or (*entry.context, token)[1 - order :] in contexts


def test_cold_alliteration_sees_its_loop():
    text = "So she said so she said so she said so she left."
    run = run_on(text, strategy="alliteration", temperature="cold")
    assert (run.text, run.stop) == ("So she said so she said so she", "loop")


def test_a_haiku_after_a_finished_prompt_has_three_lines(comedy):
    prompt, *poem = run_on(comedy, strategy="haiku", prompt="She was very happy.").text.split("\n")
    sizes = [sum(syllables()[w] for w in tokenize(line) if is_word(w)) for line in poem]
    assert (prompt, sizes) == ("She was very happy.", [5, 7, 5])


@given(st.lists(st.integers(1, 5_000), min_size=1, max_size=30), st.integers(0, 999))
def test_a_roll_as_dice_gives_the_same_word_on_a_chart(counts, seed):
    rolled = roll(counts, 1, Random(seed))
    high = rolled.low + counts[rolled.place] / rolled.total
    faces, owned = as_dice(rolled.value, rolled.low, high)
    assert int(faces) in owned.rolls
    assert owned == dice_ranges(counts, len(faces))[rolled.place]
