import math
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.writing import order_is_idle
from bot.errors import UserError
from bot.ngram import Row, sampling
from bot.ngram.counting import model_of
from bot.ngram.explain import explain
from bot.ngram.predictor import Choices, Reason
from bot.ngram.provenance import longest_copy
from bot.ngram.quoting import quote
from bot.ngram.walk import walk
from bot.steering.temperature import chances, parse_temperature
from tests.classroom import SEE_SPOT
from tests.ngram.helpers import documents, follows, run_on, runs_on, text_of, tokens_of


@pytest.mark.parametrize(
    ("temperature", "expected"),
    [
        ("cold", [1, 0, 0, 0]),
        ("cool", [16 / 22, 4 / 22, 1 / 22, 1 / 22]),
        ("normal", [4 / 8, 2 / 8, 1 / 8, 1 / 8]),
        ("hot", [0.369, 0.261, 0.185, 0.185]),
        ("boiling", [1 / 4] * 4),
        ("0,5", [16 / 22, 4 / 22, 1 / 22, 1 / 22]),
        ("1e-300", [1, 0, 0, 0]),
        ("1e-320", [1, 0, 0, 0]),
        ("1e999", [1 / 4] * 4),
    ],
)
def test_temperature(temperature, expected):
    assert chances([4, 2, 1, 1], parse_temperature(temperature)) == pytest.approx(
        expected, abs=5e-4
    )


@pytest.mark.parametrize("typed", ["-1", "nan", "-inf", "tepid", ""])
def test_a_bad_temperature_is_named(typed):
    with pytest.raises(UserError, match="not a temperature"):
        parse_temperature(typed)


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        ("Cats nap.", {}, "Cats nap."),
        ('"Hi (there)."', {}, "Hi there."),
        ("Old men run fast.", {"prompt": "MEN"}, "Men run fast."),
        ("Red fox hides. Blue hen clucks.", {"prompt": "red hen"}, "Red hen clucks."),
        (
            "Mr. Darcy paid 3.50 at www.example.org today.",
            {},
            "Mr. Darcy paid 3.50 at www.example.org today.",
        ),
        ("i like cats\ni like cats\ni like dogs", {}, "I like cats"),
        ("Cats nap. " * 2 + "Big cats run. " * 3, {"prompt": "cats"}, "Cats run."),
        ("Cats nap.", {"sentences": 2}, "Cats nap. Cats nap."),
        ("Cats nap.", {"prompt": "Cats nap."}, "Cats nap. Cats nap."),
        ("one two\nthree four", {"prompt": "one", "sentences": 2}, "One two\nThree four"),
        ("Hi", {}, "Hi"),
        ("Mr. Darcy left. Mr. Darcy sat. Mr. Darcy sat.", {"prompt": "mr darcy"}, "Mr. Darcy sat."),
    ],
)
def test_a_cold_run_says(text, options, says):
    run = run_on(text, temperature="cold", **options)
    assert (run.text, run.stop) == (says, "end")


@pytest.mark.parametrize(
    ("text", "after", "expected"),
    [
        ("I can't go. You can’t go.", "can't", {"go": 2}),
        ("Él soñó mucho.", "él", {"soñó": 1}),
        ("Det er vi. Hej.", "vi", {".": 1}),
        ("Good <:cat:123456789012345678> day.", "good", {"<:cat:123456789012345678>": 1}),
    ],
)
def test_what_follows(text, after, expected):
    assert follows(model_of(text), after) == expected


@pytest.mark.parametrize(
    ("prompt", "context", "reason"),
    [
        ("", ("<s>",), "opening"),
        ("spot", ("spot",), "one word"),
        ("see spot", ("see", "spot"), "usual"),
        ("run .", ("run", "."), "usual"),
        ("jump .", ("<s>",), "afresh"),
        ("see .", (".",), "unseen pair"),
        ("run spot", ("spot",), "unseen pair"),
        ("spot sleeps", (), "unknown word"),
        ("<s>", (), "unknown word"),
    ],
)
def test_which_context_is_used(prompt, context, reason):
    used = next(s.choices for s in run_on(SEE_SPOT, prompt=prompt).steps if s.choices)
    assert (used.context, used.reason) == (context, reason)


@settings(max_examples=25)
@given(
    documents,
    st.sampled_from(["cold", "cool", "normal", "hot", "boiling"]),
    st.sampled_from(["bigram", "trigram"]),
)
def test_sampled_frequencies_match_the_stated_chances(document, temperature, model):
    runs = runs_on(text_of(document), 600, temperature=temperature, model=model)
    picks = Counter((step.choices, step.roll.place) for run in runs for step in run.steps)
    for choices in {choices for choices, _ in picks}:
        stated = chances(choices.row.counts, parse_temperature(temperature))
        visits = sum(picks[choices, place] for place in range(len(stated)))
        for place, chance in enumerate(stated):
            spread = math.sqrt(visits * chance * (1 - chance))
            assert abs(picks[choices, place] - visits * chance) <= 5 * spread


@given(
    st.lists(documents, min_size=2, max_size=3),
    st.integers(0, 99),
    st.sampled_from(["sentence", "lesson"]),
)
def test_a_seed_depends_neither_on_training_order_nor_on_earlier_runs(sources, seed, method):
    texts = [text_of(document) for document in sources]
    warm = model_of(*texts)
    for other in range(3):
        run_on(warm, other, sentences=3, method=method)
        run_on(warm, other, sentences=3)
    cold = model_of(*reversed(texts))
    assert (
        run_on(warm, seed, sentences=3, method=method).text
        == run_on(cold, seed, sentences=3, method=method).text
    )


def test_a_cold_loop_is_shown_once():
    run = run_on("I am sure I am sure I am sure I am done.", temperature="cold", model="bigram")
    assert (run.text, run.stop) == ("I am sure I", "loop")


def test_a_cold_tie_that_can_escape_is_no_loop():
    runs = [run_on("Go go.", seed, temperature="cold", model="bigram") for seed in range(40)]
    assert {run.stop for run in runs} == {"end"}
    assert "Go go go." in {run.text for run in runs}


def test_cold_ties_that_all_go_round_are_a_loop():
    assert run_on("x a x b x a x b x.", temperature="cold", model="bigram").stop == "loop"


def test_a_long_sentence_stops_at_the_limit():
    run = run_on(" ".join(f"w{n}" for n in range(300)) + ".")
    assert (len(run.steps), run.stop) == (100, "length")


def test_the_lesson_starts_evenly_from_buckets_without_punctuation():
    starts = Counter(r.steps[1].next_history for r in runs_on(SEE_SPOT, 900, method="lesson"))
    assert starts.keys() == {("see", "spot"), ("spot", "run"), ("spot", "jump")}
    assert all(250 < count < 350 for count in starts.values())


def test_the_lesson_jumps_from_an_unseen_pair():
    said = {
        run_on(SEE_SPOT, seed, method="lesson", prompt="spot sleeps").text for seed in range(20)
    }
    assert said == {"Spot sleeps // Spot run.", "Spot sleeps // Spot jump."}


@pytest.mark.parametrize(
    "options",
    [{"prompt": "cats sleep"}, {"prompt": "cats", "model": "bigram"}, {"prompt": "jump ."}],
)
def test_the_lesson_can_reach_a_dead_end(options):
    assert run_on(SEE_SPOT, method="lesson", **options).stop == "dead-end"


def test_the_lesson_answers_from_a_one_word_model():
    assert run_on("Hi.", method="lesson").text == "Hi."


@given(
    st.lists(documents, min_size=1, max_size=3),
    st.integers(0, 99),
    st.sampled_from(["bigram", "trigram"]),
)
def test_an_explanation_is_true(sources, seed, order):
    texts = [text_of(document) for document in sources]
    model = model_of(*texts)
    explanation = explain(
        model, run_on(model, seed, model=order, temperature="hot", sentences=2), 2
    )
    streams = {f"text {n}": f" {tokens_of(text)} " for n, text in enumerate(texts, 1)}
    for word, roll in zip(explanation.words, explanation.rolls, strict=True):
        choice, quoted = word.choice, quote(model, word.ngram)
        assert choice.low <= roll < choice.low + choice.chosen.probability + 1e-12
        assert choice.chosen.count == follows(model, *choice.context)[word.token]
        step = [token for token in (*choice.context, word.token) if token != "<s>"]
        assert [each.lower() for each in quoted.words[quoted.start : quoted.stop]] == step
        assert f" {' '.join(quoted.words).lower()} " in streams[quoted.title]

    tokens = [word.token for word in explanation.words]
    stretches = [tokens[a:b] for a in range(len(tokens)) for b in range(a + 3, len(tokens) + 1)]
    copied = [s for s in stretches if any(f" {' '.join(s)} " in text for text in streams.values())]
    found = explanation.copied
    assert (found.stop - found.start if found else 0) == max(map(len, copied), default=0)
    assert not found or f" {' '.join(tokens[found.start : found.stop])} " in streams[found.title]


@pytest.mark.parametrize(
    ("text", "idle"), [(SEE_SPOT, True), ("Red cats nap. Big cats run.", False)]
)
def test_whether_order_matters(text, idle):
    model = model_of(text)
    assert order_is_idle(model, run_on(model)) == idle


def test_the_longest_copy_is_exact_in_a_text_that_repeats_itself():
    model = model_of(("ha " * 40 + "ha. ") * 480 + "ha " * 70 + "ho.")
    copied = longest_copy(model, ("ha",) * 160 + ("ho",))
    assert (copied.start, copied.stop) == (90, 161)


def test_anything_that_offers_choices_can_be_walked():
    class Countdown:
        def choices(self, history):
            if left := int(history[-1]):
                yield Choices(history[-1:], Reason.USUAL, Row.of({str(left - 1): 1}), [1])

    assert [step.token for step in walk(Countdown(), ("3",), 1, Random(1))] == ["2", "1", "0"]


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=60), st.integers(0, 999))
def test_a_rows_stored_totals_change_no_roll(counts, seed):
    row = Row.of({str(place): count for place, count in enumerate(counts)})
    for temperature in (0, 0.5, 1):
        quick = sampling.roll(row.counts, temperature, Random(seed), row.edges)
        assert quick == sampling.roll(row.counts, temperature, Random(seed))
