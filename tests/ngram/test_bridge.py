"""Longer contexts, made-up facts, bias and memory, against values worked out by hand."""

import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.predicting import predict
from bot.core.writing import parse_options
from bot.ngram import ORDERS, Model
from bot.ngram.counting import model_of
from bot.sources.catalogue import FOLDER
from bot.text import write
from cogs.lab.bias import compare_rows, fisher
from cogs.lab.facts import make_up_facts
from cogs.lab.memory import remember
from tests.ngram.helpers import documents, naive_counts, run_on, text_of

FACTS = (FOLDER / "facts.txt").read_text("utf-8")


@given(documents, st.sampled_from(list(ORDERS)), st.integers(0, 99))
def test_every_order_rolls_on_exact_counts(document, name, seed):
    for step in run_on(text_of(document), seed, model=name, sentences=2).steps:
        context, row = step.choices.context, step.choices.row
        assert len(context) < ORDERS[name]
        counts = naive_counts(document, len(context) + 1)
        if "<s>" not in context:
            expected = {n[-1]: c for n, c in counts.items() if n[:-1] == context and n != ("<s>",)}
            assert dict(zip(row.tokens, row.counts, strict=True)) == expected


def test_a_long_context_backs_off_one_word_at_a_time():
    model = model_of("A big red fox hides. A small red fox runs.")
    for prompt, context in (("a big red fox", 4), ("the big red fox", 3), ("a red fox", 2)):
        assert len(predict(model, parse_options(prompt, "6-gram")).context) == context
    assert predict(model, parse_options("a big", "unigram")).total == 12


@pytest.mark.parametrize("seed", range(10))
def test_facts_are_marked_by_the_text_and_the_fork_is_the_first_new_step(seed):
    found, truths = make_up_facts(model_of(FACTS), "trigram", Random(seed)), FACTS.splitlines()
    assert all(is_copied == (text in truths) for text, is_copied in found.sentences)
    fork = found.fork
    assert fork.in_the_text in truths
    assert fork.in_the_text.startswith(write(fork.before))
    assert not any(truth.startswith(write([*fork.before, fork.picked])) for truth in truths)
    assert found.new[6] == 0 < found.new[3]


@given(st.integers(1, 30), st.integers(1, 30), st.data())
def test_fishers_test_equals_counting_the_ways(of, of_other, data):
    one, other = data.draw(st.integers(0, of)), data.draw(st.integers(0, of_other))
    drawn = one + other
    ways = [math.comb(of, k) * math.comb(of_other, drawn - k) for k in range(drawn + 1)]
    exact = sum(each for each in ways if each <= ways[one]) / sum(ways)
    assert fisher(one, of, other, of_other) == pytest.approx(exact)


def test_bias_finds_a_real_difference_and_a_weight_is_no_evidence():
    model = model_of("She sang. " * 20 + "He ran. " * 20 + "She sat. He sat. " * 5)
    found = compare_rows(model, ("she",), ("he",)).differing
    assert {each.token: each.counts for each in found} == {"sang": (20, 0), "ran": (0, 20)}
    [source] = model_of("She sang. He ran.").sources
    assert not compare_rows(Model([source._replace(weight=1_000)]), ("she",), ("he",)).differing


def test_bias_seldom_reports_what_is_only_luck():
    def finds_one(dice):
        words = [f"w{dice.randrange(20)}" for _ in range(600)]
        text = " ".join(f"{dice.choice(['She', 'He'])} {word}." for word in words)
        return bool(compare_rows(model_of(text), ("she",), ("he",)).differing)

    assert sum(finds_one(Random(seed)) for seed in range(60)) <= 3


def test_half_of_a_chance_comes_from_the_prompt():
    model = model_of("Dr. Lee sat. Dr. Lee ran. Dr. Lee hid. Dr. Wu sat.")
    found = remember(model, "Dr. Zog met Dr.")
    assert (found.word, found.before) == ("zog", {"lee": 3 / 4, "wu": 1 / 4})
    assert found.after == {"zog": 1 / 2, "lee": 3 / 8, "wu": 1 / 8}
    assert remember(model, "Zog met Dr.").after == found.before
