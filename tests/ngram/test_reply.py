"""Subjects and speech. The messages are model-written."""

import re
from random import Random

import pytest

from bot.ngram import Model
from bot.ngram.counting import model_of, stream_of
from bot.safety import examples
from bot.text.kinds import BLANK
from cogs.reply.answer import answers_to, joins_at_a_pause, lists_by_kind, marker_of, walk_an_answer
from cogs.reply.remark import is_against_its_subject, ranked_remarks
from cogs.reply.speech import speech_of
from cogs.reply.subject import phrases_in
from tests.ngram.helpers import follows
from tests.ngram.test_labs import COMEDY

THINGS = set(examples.subjects()["thing"])


@pytest.mark.parametrize(
    ("message", "subject"),
    [
        ("i hate my maths homework", "your maths homework"),
        ("what do you think of TikTok?", "TikTok"),
        ("my dog ate a sock lol", "your dog"),
        ("hi, do u play minecraft", "minecraft"),
        ("the wifi in this school is sooo slow", "the wifi"),
        ("PIZZA IS GREAT", "pizza"),
        ("is Call of Duty any good", "Call of Duty"),
        ("i love fish and chips", "fish and chips"),
        ("we are going to new york", "new york"),
        ("gta 5 is the best", "gta 5"),
        ("are arsenal winning", "arsenal"),
        ("i had pizza 3 times", "pizza"),
        ("do you like hot dogs", "hot dogs"),
        ("write a poem about cheese", "cheese"),
        ("my uncle touches everything", "your uncle"),
        ("<@123> likes https://example.org 😀 and <:cat:1>", ""),
        ("my ▒▒▒▒ is great", ""),
    ],
)
def test_the_likeliest_subject(message, subject):
    assert next(iter(phrases_in(message, THINGS)), "") == subject


def test_every_kind_that_the_listener_names_has_answers():
    assert set(lists_by_kind()) == {*examples.kinds(), "person", "unsure"}


def test_an_answer_about_a_person_never_makes_light_of_keeping_quiet():
    answers = lists_by_kind()["person"]["without"]
    assert not re.search("secret|hush|silence|sealed|into a door", answers)


LISTS = [(kind, name) for kind, lists in lists_by_kind().items() for name in lists]


@pytest.mark.parametrize(("kind", "name"), LISTS)
def test_a_class_of_thirty_can_get_different_answers_made_of_real_steps(kind, name):
    has_subject, dice = name == "with_subject", Random(1)
    model = answers_to(kind, has_subject)
    walks = [walk_an_answer(model, kind, 1, dice) for _ in range(400)]
    whole = [run for run in walks if joins_at_a_pause(model, kind, run)]
    assert len({run.text for run in whole if run.spellings.count(BLANK) == has_subject}) >= 30
    for run in whole:
        tokens = [marker_of(kind), *(step.token for step in run.steps)]
        for at in range(1, len(tokens)):
            assert tokens[at] in follows(model, *tokens[max(0, at - 3) : at])


def test_answers_recombine_and_only_at_a_pause():
    model, dice = answers_to("person", has_subject=False), Random(1)
    written = lists_by_kind()["person"]["without"]
    walks = [walk_an_answer(model, "person", 1, dice) for _ in range(200)]
    kept = [run.text for run in walks if joins_at_a_pause(model, "person", run)]
    assert sum(text not in written for text in kept) > 100
    assert all(clause in written for text in kept for clause in re.split("[,;]", text))
    assert not all(clause in written for run in walks for clause in re.split("[,;]", run.text))


def frames(text):
    return " ".join(speech_of(text, stream_of(text)).read())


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


def speech(text):
    [source] = model_of(text).sources
    return Model([source._replace(stream=speech_of(text, source.stream))])


@pytest.mark.parametrize("seed", range(5))
def test_a_remark_is_whole_agrees_and_is_made_of_real_steps(seed):
    model, dice = speech(COMEDY), Random(seed)
    remarks = [
        run
        for mood in [True, False] * 3
        for run in ranked_remarks(model, "your exams", mood, 1, dice)
    ]
    assert remarks
    for run in remarks:
        tokens = ["<s>", *(step.token for step in run.steps)]
        assert (run.stop, tokens.count(BLANK)) == ("end", 1)
        assert not re.search(rf"{BLANK} (is|was|has)\b", run.text)
        for at in range(1, len(tokens)):
            assert tokens[at] in follows(model, *tokens[max(0, at - 3) : at])


@pytest.mark.parametrize(
    ("kind", "answer", "liveliest"),
    [
        ("complaint", "How sad.", "I detest <blank>."),
        ("yes_or_no", "No, says the goose.", "I detest <blank>."),
        ("yes_or_no", "Yes, though I never gossip.", "I adore <blank>."),
        ("good_news", "Never was there such joy.", "I adore <blank>."),
    ],
)
def test_the_liveliest_remark_shares_the_mood_of_the_answer(kind, answer, liveliest):
    model = speech("I am not like him. I detest him. I adore him. We passed him.")
    is_against = is_against_its_subject(answer, kind)
    assert ranked_remarks(model, "rain", is_against, 1, Random(1))[0].text == liveliest


def test_a_students_own_thing_is_not_run_down():
    model = speech("I detest him. I do not like him.")
    assert len(ranked_remarks(model, "handwriting", True, 1, Random(1))) == 2
    assert ranked_remarks(model, "your handwriting", True, 1, Random(1)) == []


def test_a_remark_names_nobody_and_marries_off_no_child():
    model = speech("He was married at sixteen. We told Ann of him. We met Ann. I adore him.")
    remarks = {run.text for run in ranked_remarks(model, "rain", False, 1, Random(1))}
    assert remarks == {"I adore <blank>.", "We met <blank>."}


def test_what_one_text_can_cost_is_capped():
    text = " ".join(f"I saw Ann{n} with Bo with Cy and with Di." for n in range(6_000))
    assert len(speech_of(text, stream_of(text)).openings) == 15_000
