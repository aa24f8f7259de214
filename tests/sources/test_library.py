import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.core.adding import corpus_materials
from bot.core.sources import list_sources
from bot.errors import UserError
from bot.ngram.counting import model_of
from bot.sources.catalogue import FOLDER, catalogue
from bot.sources.cleaning import clean_text
from bot.store.sources import Place
from cogs.train.training import train
from tests.ngram.helpers import follows, tokens_of
from tests.sources.books import BODY, Mirror, gutenberg_file


@pytest.fixture
async def mirror(monkeypatch):
    server = Mirror()
    monkeypatch.setenv("PRATTLE_MIRROR", await server.start())
    yield server
    await server.runner.cleanup()


async def pick(caller, name):
    return await train(caller, await corpus_materials(caller, name))


def test_a_catalogue_book_yields_only_its_authors_words():
    assert tokens_of(clean_text("pg1342.txt", gutenberg_file())) == tokens_of(BODY)


@pytest.mark.parametrize(("number", "opening"), [(1342, "It was a fact"), (99999, "It is a truth")])
def test_a_changed_edition_or_another_book_gets_the_general_cleaning(number, opening):
    expected = "In this preface, Saintsbury admires Edmund. " + BODY.replace(
        "It is a truth", opening
    )
    assert tokens_of(clean_text("book.txt", gutenberg_file(number, opening))) == tokens_of(expected)


def test_two_books_in_one_file_are_both_kept():
    assert clean_text("both.txt", gutenberg_file() * 2).count("hens lay") == 2


def test_other_texts_keep_their_headings():
    text = "CHAPTER I.\n\n[Illustration] I like Project Gutenberg.\n\nTHE END"
    assert clean_text("essay.txt", text.encode()) == text


def test_every_bundled_corpus_is_described_and_trains():
    bundled = {name: corpus for name, corpus in catalogue().items() if corpus.file}
    assert {corpus.file for corpus in bundled.values()} == {
        path.name for path in FOLDER.glob("*.txt")
    }
    for name, corpus in bundled.items():
        assert name == "see-spot" or "model-written" in corpus.title
        assert model_of((FOLDER / corpus.file).read_text("utf-8")).row(("<s>",)).total > 1
    assert len((FOLDER / "austen-style.txt").read_text("utf-8").split()) >= 20_000
    hen = model_of((FOLDER / "hungry-hen.txt").read_text("utf-8"))
    assert follows(hen, "ate", "a") == {"seed": 4, "worm": 2, "cake": 1, "fox": 1}


async def test_thirty_students_cause_one_download_and_one_stored_text(mirror, caller, settings):
    heard = []
    students = [
        replace(caller, user=n, place=Place(str(n % 3)), progress=heard.append)
        for n in range(1, 31)
    ]
    results = await asyncio.gather(*(pick(each, "pride-and-prejudice") for each in students))
    assert mirror.hits == {1342: 1}
    assert sum(result.added[0].source is not None for result in results) == 3
    assert any("Downloading Pride and Prejudice" in status for status in heard)
    with closing(sqlite3.connect(settings.database_path)) as connection:
        assert connection.execute("SELECT count(*) FROM texts").fetchone() == (1,)


async def test_austen_adds_six_sources(mirror, caller):
    await pick(caller, "emma")
    await pick(caller, "austen")
    assert len(await list_sources(caller)) == 6
    assert set(mirror.hits.values()) == {1}


@pytest.mark.settings(download_seconds=0.5, download_mb=0.1)
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("short", "cut off"),
        ("dropped", "cut off"),
        ("page", "not a Gutenberg book"),
        ("other", "a different book"),
        ("huge", "over 0.1 MB"),
        ("slow", "more than 0.5 seconds"),
        ("missing", "error 404"),
    ],
)
async def test_a_bad_download_is_never_kept(mirror, caller, settings, fault, cause):
    mirror.fault = fault
    with pytest.raises(UserError, match=cause):
        await pick(caller, "emma")
    assert not list(settings.books_path.rglob("*"))
    mirror.fault = None
    assert (await pick(caller, "emma")).added[0].source


async def test_without_a_network_the_reply_offers_austen_style(room):
    reply = await room.run("train", corpus="emma")
    assert reply.private
    assert "no network" in reply
    assert "Learnt!" in await room.press(reply, "Train on austen-style")


async def test_an_operators_own_files_join_the_picker(room, settings):
    settings.corpus_path.mkdir()
    (settings.corpus_path / "Year 9 Poems.md").write_text("Owls *hoot*.")
    [choice] = await room.suggestions("train", "corpus", "year")
    await room.run("train", corpus=choice["value"])
    assert (await room.run("generate")).sentence == "Owls hoot."


def test_fetching_from_a_folder_needs_no_network(prattle, tmp_path):
    (tmp_path / "pg1342.txt").write_bytes(gutenberg_file())
    (tmp_path / "pg158.txt").write_bytes(gutenberg_file(158)[:300])
    assert "cut off" in prattle.fails("corpora", "fetch", "emma", "--from", ".")
    assert "no pg105.txt" in prattle.fails("corpora", "fetch", "persuasion", "--from", ".")
    prattle("corpora", "fetch", "pride-and-prejudice", "--from", ".")
    ready = {each["name"]: each["ready"] for each in prattle.json("corpora", "list")}
    assert (ready["pride-and-prejudice"], ready["emma"], ready["austen"]) == (True, False, False)
    assert "emma (will download)" in prattle("corpora", "list")
    assert "Learnt!" in prattle("train", "--corpus", "pride-and-prejudice")
