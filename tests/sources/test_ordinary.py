"""Ordinary text, read as its writer meant."""

import pytest

from bot.core.counting import Material, count_material
from bot.errors import UserError
from tests.ngram.helpers import run_on, tokens_of
from tests.sources.samples import docx_with_body


def read(name, data):
    packed = count_material(Material.file(name, data) if name else Material.typed(data))
    return tokens_of(packed.body), packed.left_out


@pytest.mark.parametrize(
    ("text", "tokens", "skipped"),
    [
        ("We swim\nMy cat is old.\nShe sleeps", "we swim </s> my cat is old . she sleeps </s>", ""),
        ("we swim\nmy cat is old.\nshe sleeps.", "we swim </s> my cat is old . she sleeps .", ""),
        ("We swim\nmy cat is old.\nshe naps", "we swim </s> my cat is old . she naps </s>", ""),
        ("Bats fly.[12][a] They hunt[3, 4].[who?]", "bats fly . they hunt .", "4 citation marks"),
        ("ok :-) bye ;P yes:D <33 at 16:3", "ok bye yes at 16:3 </s>", ""),
        ("(a) Cut it.\n(b) Fold it.", "cut it . fold it .", ""),
        ("We came in\n3. Then left.", "we came in 3 . then left .", ""),
        ("Tom: Hi.\nAl: No.\nTom: Why?\nAl: Go.", "hi . no . why ? go .", "4 speaker labels"),
        (
            "AL (softly): Hi.\nJO: No.\nAL: Why?\nJO (sad): Go.",
            "hi . no . why ? go .",
            "4 speaker labels",
        ),
        ("We like Al\ni play a lot\nIts fun.", "we like al </s> i play a lot </s> its fun .", ""),
        (
            "She found two things\n- a key and a map - and left.",
            "she found two things — a key and a map — and left .",
            "",
        ),
        ("Bats fly.[3]: 45 So tired -_-", "bats fly . so tired </s>", "1 citation mark"),
        ("Note: go.\nHint: run.", "note : go . hint : run .", ""),
        ("The owl flew by,\n\nAnd hid.", "the owl flew by , and hid .", ""),
        ("Bats ...... 2\nOwls . . . . . . 14\n\nBats fly.", "bats fly .", "the contents"),
        ("T\n\nwo bats flew.", "two bats flew .", ""),
        ("A\n\nbat met a bat too.", "a bat met a bat too .", ""),
        ("+++\ntitle = 1\n+++\nBats fly.", "bats fly .", "the title block"),
        ("Run main.py or cat.png.", "run main.py or cat.png .", ""),
    ],
)
def test_typed_or_in_a_file(text, tokens, skipped):
    assert read("", text) == read("a.txt", text.replace("\n", "\r\n").encode()) == (tokens, skipped)


def test_a_short_forms_dot_is_printed_once():
    assert run_on("We left at 5 p.m. We were late.", sentences=2, prompt="we left").text == (
        "We left at 5 p.m. We were late."
    )


@pytest.mark.parametrize(
    ("name", "data", "skipped"),
    [
        ("a.html", "<div>Log in</div><main><p>Bats fly.</p></main>", "the menus"),
        ("a.html", '<p>Bats<a href="#n"><sup>7</sup></a> fly.</p>', "1 citation mark"),
        (
            "a.html",
            '<p role="doc-colophon">Set in type.</p><p class="cover">Bats fly.</p>',
            "the publisher's pages",
        ),
        ("a.rtf", "{\\rtf1 Bats fly.}\nSent by post", ""),
        (
            "a.txt",
            "Gifts are welcome.\n*END*THE SMALL PRINT! FOR ETEXTS*END*\n\nBats fly.",
            "the Gutenberg header, licence and headings",
        ),
    ],
)
def test_what_surrounds_a_text(name, data, skipped):
    assert read(name, data.encode()) == ("bats fly .", skipped)


def test_words_automatic_contents():
    entry = '<p><pPr><pStyle val="TOC2"/></pPr><r><t>Bats 2</t></r></p>'
    body = entry + "<p><r><t>Bats fly.</t></r></p>"
    assert read("a.docx", docx_with_body(body)) == ("bats fly .", "the contents")


def test_a_central_european_encoding():
    text = "Žlutý kůň běží přes louku. Děti se těší, že už zítra půjdou na výlet do města. "
    text += "Příště přijde i náš učitel."
    assert read("a.txt", text.encode("iso-8859-2")) == read("", text)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.CSV", "a,b", "a table of data"),
        ("a.vtt", "WEBVTT", "subtitles"),
        (
            "a.txt",
            "1\n00:00:01,000 --> 00:00:02,000\nHi\n\n2\n00:00:03,000 --> 00:00:04,000",
            "subtitles",
        ),
        ("a.txt", '{"text": "Bats fly."}', "JSON"),
    ],
)
def test_data_is_refused_by_name(name, data, cause):
    with pytest.raises(UserError, match=cause):
        read(name, data.encode())


async def test_train_says_what_it_skipped_in_every_channel(room):
    page = ("bats.txt", b"Bats ........ 2\n\nBats fly.[1] They hunt.[2]")
    for where in (room.channel, room.other_channel):
        assert "Skipped 2 citation marks and the contents." in await room.run(
            "train", where=where, file=page
        )


async def test_a_file_from_before_a_change_of_reader_is_not_added_twice(room):
    await room.run("train", file=("a.txt", b"Bats fly."), corpus="see-spot")
    async with room.env.bot.services.models.transaction() as connection:
        await connection.execute(
            "UPDATE texts SET digest = randomblob(8), fingerprint = randomblob(8)"
        )
    assert "Already learnt" in await room.run(
        "train", file=("b.txt", b"Bats fly."), corpus="see-spot"
    )
