"""Subjects and speech. The messages are model-written."""

import re
from random import Random

import pytest

from bot.ngram import Model
from bot.ngram.counting import model_of, stream_of
from cogs.reply.answer import best_walk
from cogs.reply.speech import speech_of
from cogs.reply.subject import subject_of, topic_of
from cogs.reply.topic import Topic
from tests.ngram.helpers import follows
from tests.ngram.test_labs import COMEDY


@pytest.mark.parametrize(
    ("message", "subject"),
    [
        ("i hate my maths homework", "your maths homework"),
        ("what do you think of TikTok?", "TikTok"),
        ("my dog ate a sock lol", "your dog"),
        ("hi, do u play minecraft", "minecraft"),
        ("the wifi in this school is sooo slow", "the wifi"),
        ("whats ur favourite animal", "my favourite animal"),
        ("PIZZA IS GREAT", "pizza"),
        ("<@123> likes https://example.org 😀 and <:cat:1>", ""),
        ("my ▒▒▒▒ is great", ""),
    ],
)
def test_the_subject(message, subject):
    assert subject_of(message) == subject


@pytest.mark.parametrize(
    ("message", "topic"),
    [
        ("heyyy", "greeting"),
        ("thanks bot", "thanks"),
        ("gtg bye", "farewell"),
        ("are you a real person?", "itself"),
        ("lol ok", "chat"),
        ("", "chat"),
        ("thanks for the pizza", "subject"),
    ],
)
def test_the_topic(message, topic):
    assert topic_of(message) == topic


def frames(text):
    return " ".join(speech_of(text, stream_of(text))[Topic.SUBJECT].read())


def test_a_long_story_is_heard_without_its_narrator():
    story = 'The rain fell on them.\n\n"I pity them," said she. "Do not trust him, my dear."\n\n'
    assert frames(story * 3_000) == "i pity <blank> . do not trust <blank> ."
    assert "the rain fell on <blank>" in frames(story)


def test_a_students_line_has_a_blank_too():
    assert frames("i like pizza\nwe play chess") == "i like <blank> </s> we play <blank> </s>"


def test_a_sentence_that_leaves_somebody_unnamed_is_not_counted():
    assert frames("I pity him. They pity him. He washed his foot.") == (
        "i pity <blank> . <blank> washed his foot ."
    )


@pytest.fixture(scope="module")
def speech():
    [source] = model_of(COMEDY).sources
    return Model([source._replace(stream=speech_of(COMEDY, source.stream)[Topic.SUBJECT])])


@pytest.mark.parametrize("seed", range(20))
def test_an_answer_is_whole_agrees_and_is_made_of_real_steps(speech, seed):
    run, _ = best_walk(speech, "your exams", 1, Random(seed), lambda run: 0, lambda run: True)
    tokens = ["<s>", *(step.token for step in run.steps)]
    assert (run.stop, run.text.lower().count("your exams")) == ("end", 1)
    assert not re.search(r"exams (is|was|has)\b", run.text)
    for at in range(1, len(tokens)):
        assert tokens[at] in follows(speech, *tokens[max(0, at - 3) : at])


def test_what_one_text_can_cost_is_capped():
    text = " ".join(f"I saw Ann{n} with Bo, with Cy, with Di and with Ed." for n in range(6_000))
    assert len(speech_of(text, stream_of(text))[Topic.SUBJECT].openings) == 15_000
