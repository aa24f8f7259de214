"""Each folder in formats/ holds databases exactly as a release wrote them. Never rewrite one."""

import csv
import re
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.chat.features import declared_commands
from bot.core import removing
from bot.core.adding import add_sources
from bot.core.caller import Caller
from bot.core.counting import Material
from bot.core.rules import channel_mask
from bot.core.saving import load
from bot.core.services import Services
from bot.core.sources import list_sources
from bot.core.writing import generate, parse_options
from bot.safety.masking import mask_for
from bot.store.cards import cards_due
from bot.store.marks import latest_attempt, read_marks
from bot.store.sources import Place
from bot.store.votes import read_scores, read_votes
from bot.ui import Pen
from cogs.generate.cog import recall
from cogs.lab.rewards import Contest
from cogs.lesson.quiz.marks import marks_card
from cogs.play.games import Game
from tests.classroom import read_view
from tests.schema import FILE, schema
from tests.wire.checks import flaws

FORMATS = Path(__file__).parent / "formats"
MIGRATIONS = Path(__file__).parents[2] / "bot/store/migrations"


def test_the_newest_format_has_a_fixture():
    newest = max(len(list(folder.glob("*.sql"))) for folder in MIGRATIONS.iterdir())
    assert (FORMATS / str(newest) / "prattle.db").exists()


@pytest.mark.settings(explanation_days=1e6)
@pytest.mark.parametrize("folder", sorted(FORMATS.iterdir()), ids=lambda folder: folder.name)
async def test_a_released_database_opens_whole(settings, tmp_path, folder):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    services = await Services.open(settings)
    try:
        caller = Caller(services, Place("700", 800), user=1)
        records = dict(await services.activity.reader.execute("SELECT kind, id FROM records"))
        rows = await list_sources(caller)
        assert [(row.title, row.kind, row.owner, row.weight) for row in rows] == [
            ("See Spot", "corpus", 1, 1),
            ("Cats nap.", "typed", 2, 3),
            ("café.txt", "file", 2, 1),
            ("Class rewards", "adjustment", 1, 1),
        ]
        counts = read_view(settings.database_path, "trigrams", "700")
        assert (len(counts), counts["cats nap ."], counts["see spot run"]) == (12, 3, 2)
        assert read_view(settings.database_path, "trigrams", "701") == counts
        cold = await generate(caller, parse_options("see spot", temperature="cold"))
        assert cold.explanation.text == "See Spot run."
        assert (await channel_mask(caller)).text("nap") == "▒▒▒"
        assert await services.models.reader.execute(
            "SELECT locked FROM channels WHERE id = '700'"
        ) == [(1,)]
        assert ("Él soñó mucho",) in await services.models.reader.execute(
            "SELECT body FROM text_bodies"
        )

        writing = await recall(caller, records["Writing"], 1)
        assert writing.explanation.words[1].choice.quote.title == "Cats nap."
        assert (await load(caller, records["Game"], Game))[0].next_word.options
        assert (await load(caller, records["Contest"], Contest))[0].texts
        assert await read_votes(services.activity.reader, records["Game"]) == {2: 0}
        assert len(await read_scores(services.activity.reader, "700")) == 3

        await add_sources(caller, [Material.typed("Cats nap.")])
        await removing.remove(caller, "See Spot")
        assert read_view(settings.database_path, "bigrams", "700")["cats nap"] == 4
    finally:
        await services.close()


_DIE_AT = """
import os, sqlite3, sys
from pathlib import Path
from bot.store.migrate import upgrading

def connect(*arguments, real=sqlite3.connect, left=[int(sys.argv[1])], **named):
    def before_each_statement(sql):
        left[0] -= 1
        if left[0] < 0:
            os._exit(9)

    connection = real(*arguments, **named)
    connection.execute("PRAGMA cache_size = 1")  # so that unfinished pages reach the disk
    connection.set_trace_callback(before_each_statement)
    return connection

sqlite3.connect = connect
with upgrading(Path("prattle.db"), "models"):
    pass
"""


def test_a_migration_survives_being_killed_again_and_again(tmp_path):
    shutil.copytree(FORMATS / "1", tmp_path, dirs_exist_ok=True)
    before = [read_view("prattle.db", view, "700") for view in ("bigrams", "trigrams")]
    codes = []
    for statements in range(10, 2_000, 7):
        codes.append(subprocess.run([sys.executable, "-c", _DIE_AT, str(statements)]).returncode)
        assert [read_view("prattle.db", view, "700") for view in ("bigrams", "trigrams")] == before
        if not codes[-1]:
            break
    assert (codes[:5], codes[-1], flaws("prattle.db")) == ([9] * 5, 0, {})


async def test_an_upgrade_gives_a_thread_its_channels_words_and_keeps_its_cards(settings, tmp_path):
    shutil.copytree(FORMATS / "5", tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect("prattle.db")) as models, models:
        own = '{"on":true,"added":["fig"],"allowed":["crap"]}'
        models.execute("UPDATE channels SET parent = '700', filter = ? WHERE id = '701'", [own])
    with closing(sqlite3.connect("prattle.activity.db")) as activity, activity:
        activity.execute("REPLACE INTO cards VALUES (9, '700', 55, 1)")
    services = await Services.open(settings)
    try:
        mask = await channel_mask(Caller(services, Place("701", 800, "700")))
        assert mask.text("nap fig crap") == "▒▒▒ ▒▒▒ crap"
        assert await cards_due(services.activity.reader, [9]) == [("700", 55, 800)]
    finally:
        await services.close()


def test_the_schema_on_file_is_current():
    def words(text):  # SQLite's versions space an altered table differently
        return re.findall(r"\w+", text)

    assert words(FILE.read_text("utf-8")) == words(schema()), "Run: python -m tests.schema"


def test_no_migration_imports_live_code():
    steps = list(MIGRATIONS.glob("*/*.py"))
    assert steps
    for step in steps:
        assert not re.search(r"(from|import) (bot|cogs)\b", step.read_text("utf-8")), step


def test_saved_records_keep_their_names():
    """A record is found by its class's name, so renaming one would kill its live buttons."""
    declared_commands()  # which loads every feature
    modules = [name for name in sys.modules if name.startswith(("bot.", "cogs."))]
    names = {name for module in modules for name in vars(sys.modules[module])}
    saved = "Asking Building Card Contest Game Paper Postponed Scoring TableView Writing"
    assert set(saved.split()) <= names


@pytest.mark.settings(explanation_days=1e6)
async def test_a_saved_sentence_keeps_its_model(settings, tmp_path):
    shutil.copytree(FORMATS / "5", tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect("prattle.activity.db")) as activity, activity:
        [(record, body)] = activity.execute("SELECT id, body FROM records WHERE kind = 'Writing'")
        saved = msgspec.msgpack.decode(zlib.decompress(body))
        saved["options"]["order"] = 2
        body = zlib.compress(msgspec.msgpack.encode(saved))
        activity.execute("UPDATE records SET body = ? WHERE id = ?", [body, record])
    services = await Services.open(settings)
    try:
        assert (await recall(Caller(services, Place("700")), record)).options.model == "bigram"
    finally:
        await services.close()


async def test_marks_from_an_earlier_lesson_stay_apart(settings, tmp_path):
    shutil.copytree(FORMATS / "5", tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect("prattle.activity.db")) as activity, activity:
        activity.execute("INSERT INTO quizzes VALUES (99, '700', 5, 4, 1, 0, NULL)")
        activity.execute("INSERT INTO marks VALUES (99, 0, 'longer contexts', 1)")
    services = await Services.open(settings)
    try:
        marks = await read_marks(services.activity.reader, "700", 5)
        assert await latest_attempt(services.activity.reader, "700", 5, 4) is None
    finally:
        await services.close()
    [sheet] = marks_card(Pen(mask_for(None)), marks, {}).files
    [row] = csv.DictReader(sheet.data.decode("utf-8-sig").splitlines())
    assert (row["earlier lesson 4: right"], row["longer contexts: right"]) == ("1", "1")


def contents(folder):
    def dump(path):
        with closing(sqlite3.connect(path)) as connection:
            return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]

    return [dump(path) for path in sorted(folder.glob("*.db"))]


def test_a_backup_changes_nothing(prattle, tmp_path):
    shutil.copytree(FORMATS / "1", tmp_path, dirs_exist_ok=True)
    before, data = contents(tmp_path), [path.read_bytes() for path in sorted(tmp_path.glob("*.db"))]
    prattle("backup", "copies/prattle.db")
    assert [path.read_bytes() for path in sorted(tmp_path.glob("*.db"))] == data
    assert contents(tmp_path / "copies") == before


_WITH_ROOM_FOR = """
import resource, signal, sys
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
from bot.cli.main import main
sys.exit(main(["generate", "--channel", "700"]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_an_upgrade_that_runs_out_of_disk_changes_neither_file(tmp_path):
    shutil.copytree(FORMATS / "1", tmp_path, dirs_exist_ok=True)
    before, refusals = contents(tmp_path), 0
    for room in range(50_000, 5_000_000, 50_000):
        command = [sys.executable, "-B", "-c", _WITH_ROOM_FOR, str(room)]
        run = subprocess.run(command, capture_output=True, text=True)
        if not run.returncode:
            break
        refusals += 1
        assert "The disk is full" in run.stderr
        assert contents(tmp_path) == before
    assert (refusals > 3, run.returncode) == (True, 0)
