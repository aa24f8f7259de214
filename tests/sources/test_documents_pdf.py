import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont

from bot.errors import UserError
from bot.sources.documents import read_document
from bot.sources.documents.pdf import check_readable
from bot.sources.documents.pdf.hyphens import mend_hyphens
from bot.sources.documents.pdf.lines import LINE_END_HYPHEN
from tests.sources.samples import SENTENCES, drawn_pdf, make_pdf

FULL_LINE = "the heron stood in the shallow end of the pond and waited for the frogs and"


def lines(*texts, x=60, top=100, size=10):
    return [(x, top + 12 * row, size, text) for row, text in enumerate(texts)]


def read(*pages, **options):
    return read_document("a.pdf", drawn_pdf(pages, **options))


@pytest.mark.parametrize(
    "style",
    [{}, {"leading": 24}, {"spaceAfter": 0, "firstLineIndent": 18, "alignment": 4}],
    ids=["gaps", "double spaced", "indented and justified"],
)
def test_paragraphs_run_over_page_ends(style):
    story = [f"On day {day} " + f"{FULL_LINE} " * 30 + "Zoë saw nothing." for day in range(8)]
    assert read_document("a.pdf", make_pdf(story, **style)).split("\n\n") == story


@pytest.mark.parametrize("turned", [False, True])
def test_a_heading_is_its_own_paragraph(turned):
    page = [(60, 86, 14, "The Pond"), *lines(FULL_LINE, FULL_LINE, "slept.")]
    assert read(page, turned=turned) == f"The Pond\n\n{FULL_LINE} {FULL_LINE} slept."


def test_running_lines_go_and_chapter_headings_stay():
    pages = [
        [
            (60, 60, 10, f"Pond Tales {number + 10}"),
            (60, 100, 14, f"Chapter {number}"),
            *lines(FULL_LINE, FULL_LINE, "slept.", top=130),
            (280, 740, 10, f"Page {number} of 2"),
        ]
        for number in (1, 2)
    ]
    body = f"{FULL_LINE} {FULL_LINE} slept."
    assert read(*pages) == f"Chapter 1\n\n{body}\n\nChapter 2\n\n{body}"


def test_a_picture_book_keeps_its_one_line_a_page():
    story = ["The frog hid.", "The heron came.", "The frog hid.", "The heron left."]
    assert read(*map(lines, story)).split("\n\n") == story


def test_verse_keeps_its_lines():
    page = lines("Reeds in the rain", "Frogs in the reeds") + lines("Night", "Moon", top=136)
    assert read(page) == "Reeds in the rain\nFrogs in the reeds\n\nNight\nMoon"


def test_list_marks_go():
    page = lines("1. Find a pond", "2. Wait", "• Reeds")
    assert read(page, font="Helvetica") == "Find a pond\n\nWait\n\nReeds"


def test_a_line_that_pdfium_breaks_in_mid_word():
    # A page of single letters in a narrow strip makes PDFium take it for vertical writing.
    words = ["heron", "reeds", "frogs", "water"] * 3
    page = [
        (60 + 6 * column, 300 + 7 * row, 10, letter)
        for row, word in enumerate(words)
        for column, letter in enumerate(word)
    ]
    assert read([*page, (500, 385, 10, "x")]).split() == [*words, "x"]


def test_two_columns():
    line = "the heron waited for the frogs and"
    page = lines(*[line] * 4) + lines(*[line] * 3, "Zoë slept.", x=320)
    assert read(page) == f"{line} " * 7 + "Zoë slept."


def test_a_word_broken_over_a_line_end_and_a_page_end():
    first = lines(f"{FULL_LINE} wa-", f"ter {FULL_LINE[4:]} gar-")
    assert read(first, lines("den.")) == f"{FULL_LINE} water {FULL_LINE[4:]} garden."


def test_japanese_lines_join_without_a_space():
    registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    # The lines differ: where no Japanese font is installed, PDFium drops a line's exact repeat.
    text = ["猫は窓のそばで寝ていて" * 4, "犬は門のそばで寝ていて" * 4, "静かです。"]
    assert read(lines(*text), font="HeiseiMin-W3") == "".join(text)


def test_a_pdf_that_opens_without_a_password_is_read():
    data = make_pdf(SENTENCES, encrypt=StandardEncryption("", "owner", canModify=0))
    assert read_document("a.pdf", data).split("\n\n") == SENTENCES


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("a gar|den", "a garden"),
        ("a well|bred, well-bred frog", "a well-bred, well-bred frog"),
        ("with|out, without, with, out", "without, without, with, out"),
        ("pond|side by the pond side", "pond-side by the pond side"),
        ("Anglo|Saxon, pages 4|9", "Anglo-Saxon, pages 4-9"),
        ("well|bred, well-bred, half|awake", "well-bred, well-bred, half-awake"),
    ],
)
def test_hyphens_follow_the_documents_own_spelling(broken, mended):
    assert mend_hyphens(broken.replace("|", LINE_END_HYPHEN)) == mended


@pytest.mark.parametrize("text", ["\x01\x02\x03 \ue001\ue002", "القطة على النافذة "[::-1] * 3])
def test_scrambled_text_is_refused(text):
    with pytest.raises(UserError, match="scrambled"):
        check_readable(text)
