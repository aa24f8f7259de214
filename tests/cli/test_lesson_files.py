"""A host's own lesson, and the pack and pages that come from a lesson's file."""

import re
from pathlib import Path

import pypdfium2
import pytest

from tests.unit_pages import page, path_of

GUIDE = (Path(__file__).parents[2] / "docs/lessons.md").read_text("utf-8")
EXAMPLE = re.search("```toml\n(.*?)```", GUIDE, re.S)[1]
SECOND_STEP = '[[steps]]\ntitle = "Second"\nminutes = 1\nsay = "Hello."\n'


def save(settings, text, encoding="utf-8"):
    settings.lesson_path.mkdir(exist_ok=True)
    (settings.lesson_path / "6-spot.toml").write_bytes(text.encode(encoding))


def printed(prattle, number):
    files = prattle.json("lesson", "pack", number, "--output", "pack", "--force")["files"]
    texts = (
        [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(f)] for f in files
    )
    return [" ".join(" ".join(pages).split()) for pages in texts]


@pytest.mark.parametrize("number", [1, 2, 3, 5])  # real_transformer.py checks the fourth
async def test_the_units_pages_are_current(caller, number):
    assert await page(caller, number) == path_of(number).read_text("utf-8"), "tests.unit_pages"


def test_only_the_key_has_the_worksheets_answers(prattle):
    slides, worksheet, key = printed(prattle, 1)
    assert "The hen ate a fox." in worksheet
    assert "00–43 hen" in worksheet
    assert ["43.8%" in each for each in (slides, worksheet, key)] == [True, False, True]
    assert ["Usual mistake" in each for each in (slides, worksheet, key)] == [False, False, True]
    assert "exists already" in prattle.fails("lesson", "pack", 1, "--output", "pack")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_hosts_lesson_is_printed_however_it_was_saved(prattle, settings, encoding):
    text = EXAMPLE.replace("Why did", "#panic() $x *Why* did").replace("\n", "\r\n")
    save(settings, text, encoding)
    slides, _, key = printed(prattle, 6)
    assert "after “see spot”? A 100% B 50%" in slides
    assert "#panic() $x *Why* did" in key


async def test_a_hosts_lesson_runs_and_has_its_quiz(room, settings):
    save(settings, EXAMPLE)
    card = await room.run("lesson start", room.teacher, lesson=6)
    save(settings, EXAMPLE.replace("The row is", "Edited"))
    assert "The row is jump" in await room.press(card, "Next", room.teacher)
    assert "Question 1 of 2" in await room.run("play quiz", lesson=6)


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ('ask = "no end', "at line"),
        ("ask = “curly”", "at line"),
        ('aks = "?"', "unknown field `aks`"),
        ('part = "end"', "for `part`"),
        ("model = { nonesuch = 1 }", "no corpus called"),
        ('do = "/write"', "not one of Prattle's commands"),
        ('do = "/generate heat:hot"', "no option called “heat”"),
        ('do = "/generate model:trigam"', "Pick trigram"),
        ('do = "/generate temperature:warm"', "not a temperature"),
        ('do = "/generate sentences:11"', "cannot be “11”"),
        ('do = "/score"', "needs its sentence"),
        ('do = "/teacher reset"', "cannot run /teacher reset"),
        ('do = "/train corpus:emma"\nwords = 5', "no corpus"),
        ('do = "/train"\nwords = 5\nsecret = "Rain."', "teams' names"),
        ('pool = "copied"', "needs /generate"),
        ('model = { weather = 1 }\ndo = "/generate"\npool = "next word"', "strategy:plain"),
        ("real_dice = true", "needs pool"),
        ('vote = ["a"]\nright = "b"', "not in `vote`"),
        ('ask = "{chanse see spot run}"', "not a figure"),
        ('ask = "{row see cat}"', "nothing follows “see cat”"),
        ('with_class = true\nask = "{row see}"', "without `with_class`"),
        ('model = { hungry-hen = 1 }\nask = "{story}{story}"', "too long"),
    ],
)
def test_a_mistake_gets_an_error_that_names_the_step(prattle, settings, mistake, named):
    save(settings, f"{EXAMPLE}\n{SECOND_STEP}{mistake}\n\n{SECOND_STEP}")
    error = prattle.fails("lesson", "pack", 6)
    assert ("lesson 6, step 2" in error, named in error) == (True, True), error


def test_a_mistake_outside_the_steps_is_named_too(prattle, settings):
    assert "no lesson 6. Pick 1, 2, 3, 4, 5." in prattle.fails("lesson", "pack", 6)
    save(settings, EXAMPLE.replace("what a roll picks", "rolling"))
    assert "no quiz has an idea called “rolling”" in prattle.fails("lesson", "pack", 6)
    save(settings, "")
    assert "missing required field `title`" in prattle.fails("lesson", "pack", 6)
    save(settings, EXAMPLE * 1_000)
    assert "over the limit" in prattle.fails("lesson", "pack", 6)
