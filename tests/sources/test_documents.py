import random
import subprocess
import sys
from importlib.util import find_spec
from zipfile import ZIP_BZIP2

import pytest

from bot.errors import UserError
from bot.sources.documents import is_plain_text, read_document
from tests.sources import samples
from tests.sources.samples import BAD_FILES, MAKERS, SENTENCES

STORY = [
    "*** START OF THE PROJECT GUTENBERG EBOOK THE POND ***",
    "The Pond",
    "“Who’s there?” asked the well-bred heron, who had stood in the shallow end of the pond since "
    "breakfast and had seen nothing but reeds, rain & one <very> small {green} beetle.",
    "Nobody answered.",
]
LANGUAGES = {
    "cp1252": ["¿Dónde está el niño?", "L’été, le cœur est léger.", "Der Bär grüßt die Vögel."],
    "cp1251": ["Кошка спит на окне, а ёжик бежит по траве."],
    "cp1256": ["القطة تنام على النافذة."],
    "gbk": ["小猫在窗边睡觉。"],
    "cp932": ["猫は窓のそばで寝ています。"],
    "utf-8": ["बिल्ली खिड़की के पास सो रही है। 🐈"],
}


def paragraphs(name, data):
    return read_document(name, data).split("\n\n")


@pytest.mark.parametrize("suffix", MAKERS)
def test_every_format_gives_the_same_story(suffix):
    assert paragraphs(f"POND{suffix.upper()}", MAKERS[suffix](STORY)) == STORY


@pytest.mark.parametrize("suffix", [suffix for suffix in MAKERS if suffix != ".pdf"])
def test_every_script_survives(suffix):
    story = [sentence for sentences in LANGUAGES.values() for sentence in sentences]
    assert paragraphs(f"a{suffix}", MAKERS[suffix](story)) == story


@pytest.mark.parametrize("suffix", [suffix for suffix in MAKERS if suffix != ".md"])
@pytest.mark.parametrize("name", ["pond", "pond.story", "pond.txt", "pond.doc"])
def test_content_counts_for_more_than_the_name(name, suffix):
    data = MAKERS[suffix](STORY)
    assert paragraphs(name, data) == STORY
    assert is_plain_text(name, data) == (suffix == ".txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["The café is open.", "It cost £5.\r\nIt’s late.\r\n"])
def test_short_files_in_common_encodings(text, encoding):
    assert read_document("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize(("encoding", "sentences"), LANGUAGES.items())
def test_windows_code_pages(encoding, sentences):
    assert [read_document("a.txt", text.encode(encoding)) for text in sentences] == sentences


def test_an_accent_at_the_end_of_a_long_file():
    text = "The frogs kept very still. " * 20_000 + "Then they went to the café."
    assert read_document("a.txt", text.encode()) == text


def test_a_stray_nul_is_dropped():
    text = " ".join(SENTENCES * 3)
    assert read_document("a.md", text.encode() + b"\0") == text


def test_plain_text_loads_no_parser():
    code = (
        "import sys; from bot.sources.documents import read_document; read_document('a', b'Hi.');"
        "print(*sys.modules)"
    )
    parsers = {"selectolax", "defusedxml", "pypdfium2", "pyromark", "striprtf"}
    assert all(map(find_spec, parsers))
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert parsers.isdisjoint(loaded)


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_refusal_names_its_cause(name):
    make, cause = BAD_FILES[name]
    with pytest.raises(UserError, match=cause):
        read_document(name, make())


def test_a_zip_whose_size_cannot_be_bounded_is_refused():
    with pytest.raises(UserError, match="damaged"):
        read_document("a.docx", samples.docx_with_body("<p><t>Hi.</t></p>", compression=ZIP_BZIP2))


def test_xml_entities_are_never_expanded(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("Private words.")
    for definition in ('"Expanded words."', f'SYSTEM "{private.as_uri()}"'):
        prolog = f"<!DOCTYPE document [<!ENTITY e {definition}>]>"
        with pytest.raises(UserError, match="damaged"):
            read_document("a.docx", samples.docx_with_body("<p><t>Hi &e;</t></p>", prolog))


@pytest.mark.parametrize("suffix", MAKERS)
def test_corrupted_bytes_give_text_or_a_refusal(suffix):
    chance = random.Random(1)
    original = MAKERS[suffix](SENTENCES)
    for _ in range(60):
        data = bytearray(original)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            outcome = read_document(f"a{suffix}", bytes(data))
        except UserError as error:
            outcome = str(error)
        assert outcome.encode().strip()
