"""What a class pastes: each kind is read as its writer meant, and lookalikes lose nothing."""

import re
from itertools import pairwise

import pytest

from bot.core.counting import Material, count_material
from bot.errors import UserError
from bot.sources.documents.html import html_to_text
from bot.text.numbering import number_tokens

SAVED_PAGE = b"""From: <Saved by Blink>
MIME-Version: 1.0
Content-Type: multipart/related; boundary="cut"

--cut
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable

<html><body><p>Moles dig long tun=
nels near the caf=C3=A9.</p></body></html>
--cut
Content-Type: text/css

body { margin: 0 }
--cut--
"""


def read(material):
    packed = count_material(material)
    text = number_tokens(packed.body)
    tokens = [text.words[number] for number in text.tokens]
    edges = [*text.openings.tolist(), len(tokens)]
    sentences = (" ".join(tokens[start:stop]) for start, stop in pairwise(edges))
    return " | ".join(sentences).replace(" </s>", ""), packed.left_out


@pytest.mark.parametrize(
    ("pasted", "sentences", "left_out"),
    [
        (
            "The Long Walk\nWe set off at dawn. It was cold.",
            "the long walk | we set off at dawn . | it was cold .",
            "",
        ),
        (
            "[Verse 1: Jo]\nUp we go\nDown we come\n\n(Chorus x2)\nLa la la",
            "up we go | down we come | la la la",
            "2 section labels",
        ),
        (
            "OWL\nWho is it?\n\nMOLE\n(softly)\nOnly me.\n\nOWL\nCome in.\nMOLE\nYes.",
            "who is it ? | only me . | come in . | yes .",
            "1 stage direction and 4 speaker labels",
        ),
        (
            "## 1. Ants\n**Ants** dig.\n## 2. Bees\nSee [this page](https://a.example/b).",
            "ants | ants dig . | bees | see this page .",
            "the addresses of links",
        ),
        (
            "Moss is soft (Hale, 2019).\n\nReferences\nHale, J. (2019). Moss. Fern Books.",
            "moss is soft .",
            "the list of references and 1 citation mark",
        ),
        (
            "0:00\nWe fold the card.\n0:04\n[Music]\n0:09\nThen we glue it.",
            "we fold the card . | then we glue it .",
            "the times and 1 sound label",
        ),
        (
            "Gov. Pike met Gen. Ash at No. 4 today. Art. 7 says so.",
            "gov. pike met gen. ash at no. 4 today . | art. 7 says so .",
            "",
        ),
        (
            "It rained.\n\nTranscriber's Notes:\n\nSome mends.\n\nPage 4: a typo.\n\nIt cleared.",
            "it rained . | it cleared .",
            "the transcriber's notes",
        ),
    ],
)
def test_each_kind_is_read_as_meant_and_what_went_is_named(pasted, sentences, left_out):
    for line_end in ("\n", "\r\n", "\r"):
        assert read(Material.typed(pasted.replace("\n", line_end))) == (sentences, left_out)


@pytest.mark.parametrize(
    "meant",
    [
        "9:00 Maths\n10:00 Art\n11:00 Swimming",
        "We saw three things.\nBridge\nTower\nRiver",
        "HELP\nshe shouted.\nNOW\nhe said.",
        "Rivers start small.\nSources\nA spring is one source.\nRain is another.",
        "TICK\nI wait.\nTOCK\nI sigh.\nTICK\nI nap.\nTOCK\nI wake.",
        "Pros: It is warm.\nCons: It is far.\nPros: It is free.\nCons: It is dull.",
        "We went to the fair (Paris, 1900) and stayed [all day].",
        "I said no. 12 people agreed. One more rep. Then we rest.",
    ],
)
def test_a_lookalike_loses_no_word(meant):
    sentences, left_out = read(Material.typed(meant))
    assert re.findall(r"\w+", sentences) == re.findall(r"\w+", meant.lower())
    assert (left_out, "no." in sentences, "rep." in sentences) == ("", False, False)


@pytest.mark.parametrize(
    "line",
    [
        "01/02/2026, 09:15 - Kit: hello",
        "[01/02/2026, 09:15:02] Kit: hello",
        "kit_9 — Today at 9:15 AM\nhello",
        "09:15:02 From Kit to Everyone: hello",
    ],
)
def test_a_chat_export_is_refused(line):
    with pytest.raises(UserError, match="chat export"):
        read(Material.typed(f"{line}\n" * 3))


@pytest.mark.parametrize("name", ["page.mhtml", "page"])
def test_a_page_saved_as_one_file(name):
    assert read(Material.file(name, SAVED_PAGE))[0] == "moles dig long tunnels near the café ."


def test_a_speaker_that_a_book_marks_goes_but_a_name_in_a_direction_stays():
    persona = 'epub:type="z3998:persona"'
    page = f"<table><td {persona}>Owl<td>Who?</table><p>Enter <b {persona}>Mole</b>."
    assert html_to_text(page).split() == ["Who?", "Enter", "Mole."]


@pytest.mark.parametrize(
    ("name", "data"), [("a.md", b">" * 200_000), ("a.html", b"<div>" * 100_000)], ids=["md", "html"]
)
def test_nesting_past_the_limit_is_refused(name, data):
    with pytest.raises(UserError, match="more than 5,000 deep"):
        read(Material.file(name, data))


def test_scripts_and_unclosed_tags_are_not_nesting():
    page = f"<script>{'if(a<b)c();' * 6_000}</script>{'<div><span>Hi.</div>' * 6_000}"
    assert html_to_text(page).count("Hi.") == 6_000
