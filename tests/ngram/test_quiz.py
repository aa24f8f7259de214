import asyncio
import re
from collections import Counter
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config import Settings
from bot.core.scratch import scratch_model
from bot.ngram.counting import model_of
from cogs.lesson.files import read_lesson
from cogs.lesson.quiz.attempts import PRACTICE_TEXTS, set_paper
from cogs.lesson.quiz.drawing import Draw
from cogs.lesson.quiz.questions import IDEAS, WORKED_OUT
from tests.ngram.helpers import documents, made_up_novel, text_of
from tests.ngram.test_labs import COMEDY
from tests.quizzing import are_right

SPARE = asyncio.run(scratch_model(*PRACTICE_TEXTS))


def check_every_idea(model, seed):
    own, spare = (Draw(each, Random(seed), lambda tokens: True) for each in (model, SPARE))
    questions = set_paper(dict(enumerate(IDEAS)), own, spare).questions.values()
    assert len(questions) == len(IDEAS)
    for each in questions:
        marked = are_right(each.given, each.ask, each.options)
        assert marked == [at == each.answer for at in range(len(marked))], each
        assert 3 <= len(set(each.options)) == len(each.options) <= 4
        assert sum(map(int, re.findall(r"×(\d+)", each.given[0]))) <= 12
    return questions


@given(st.lists(documents, max_size=4), st.integers(0, 999))
def test_exactly_one_option_is_right_on_tiny_models(texts, seed):
    check_every_idea(model_of(*map(text_of, texts)), seed)


@pytest.mark.parametrize("text", [lambda: COMEDY, made_up_novel])
def test_exactly_one_option_is_right_on_whole_texts(text):
    model = model_of(text())
    questions = [each for seed in range(60) for each in check_every_idea(model, seed)]
    assert sum(bool(each.stand_in) for each in questions) < len(questions) / 8


def papers(lesson, seeds):
    ideas = read_lesson(Settings(), lesson).quiz if lesson else list(WORKED_OUT)
    for seed in seeds:
        draw = Draw(SPARE, Random(seed), lambda tokens: True)
        yield from set_paper(dict(enumerate(ideas)), draw, draw).questions.values()


@pytest.mark.parametrize("lesson", range(6))
def test_no_guess_beats_chance_by_more_than_a_mark(lesson):
    """The best guesser knows the 25 answers that are most often right, but reads no question."""
    seen, fresh = list(papers(lesson, range(300))), list(papers(lesson, range(300, 600)))
    offered = Counter(option for each in seen for option in each.options)
    right = Counter(dict(Counter(each.options[each.answer] for each in seen).most_common(25)))

    def by_fame(options):
        return max(
            options, key=lambda option: right[option] / offered[option] if right[option] else 0.25
        )

    guesses = {"famous": by_fame}
    for n in range(4):
        guesses[f"place {n}"] = lambda options, n=n: options[n % len(options)]
        guesses[f"length {n}"] = lambda options, n=n: sorted(options, key=len)[n % len(options)]
    marks = {
        name: 8 * mean(guess(each.options) == each.options[each.answer] for each in fresh)
        for name, guess in guesses.items()
    }
    assert len(fresh) == 8 * 300
    assert max(marks.values()) <= 8 / 4 + 1, marks


@pytest.mark.parametrize("lesson", range(1, 6))
def test_every_objective_has_questions(lesson):
    assert all(each.quiz for each in read_lesson(Settings(), lesson).objectives)


def test_no_statement_comes_twice_in_one_quiz():
    for seed in range(50):
        options = [option for each in papers(5, [seed]) for option in each.options]
        assert len(set(options)) == len(options) == 32
