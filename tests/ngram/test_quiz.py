import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ngram.counting import model_of
from cogs.play.questions import IDEAS
from cogs.play.quiz import set_paper
from cogs.play.quiz_drawing import Draw
from tests.ngram.helpers import documents, made_up_novel, text_of
from tests.ngram.test_labs import COMEDY, HEN
from tests.quizzing import are_right

SPARE = model_of(HEN)


def check_every_idea(model, seed):
    own, spare = (Draw(each, Random(seed), lambda tokens: True) for each in (model, SPARE))
    questions = set_paper(dict(enumerate(IDEAS)), own, spare)[0].questions.values()
    for each in questions:
        marked = are_right(each.given, each.ask, each.options)
        assert marked == [at == each.answer for at in range(len(marked))], each
        assert 3 <= len(set(each.options)) == len(each.options) <= 4
        assert sum(map(int, re.findall(r"×(\d+)", each.given[0]))) <= 12
    return questions


@given(st.lists(documents, max_size=4), st.integers(0, 999))
def test_exactly_one_option_is_right_on_tiny_models(texts, seed):
    check_every_idea(model_of(*map(text_of, texts)), seed)


@pytest.mark.parametrize("text", [lambda: HEN, lambda: COMEDY, made_up_novel])
def test_exactly_one_option_is_right_on_whole_texts(text):
    model = model_of(text())
    questions = [each for seed in range(60) for each in check_every_idea(model, seed)]
    assert sum(bool(each.stand_in) for each in questions) < len(questions) / 10
