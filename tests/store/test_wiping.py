"""What forgetting leaves in the files, and what it costs."""

import asyncio
import re
import sqlite3
import sys
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from bot.core.adding import add_sources
from bot.core.counting import Material
from bot.core.writing import generate
from bot.errors import UserError
from bot.steering.options import Options
from bot.store.wipe import wipe
from cogs.privacy import forgetting
from tests.ngram.helpers import made_up_novel


def test_copies_that_sqlite_leaves_behind_are_wiped_and_nothing_else(tmp_path):
    path, dice = tmp_path / "rows.db", Random(2)
    owners = dice.sample(range(300), 300)

    def owners_in_the_file():
        return {int(owner) for owner in re.findall(rb"zq(\d+)q", path.read_bytes())}

    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            """PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON;
            CREATE TABLE rows (owner, word, PRIMARY KEY (owner, word)) WITHOUT ROWID;
            CREATE TABLE wipe_due (due)"""
        )
        for owner in owners:
            rows = [(owner, f"zq{owner}q{n:05}") for n in range(dice.choice([5, 50, 2000]))]
            connection.executemany("INSERT INTO rows VALUES (?, ?)", rows)
        dice.shuffle(owners)
        connection.executemany("DELETE FROM rows WHERE owner = ?", zip(owners[:150]))
        connection.commit()
        kept = connection.execute("SELECT * FROM rows").fetchall()
    assert owners_in_the_file() > set(owners[150:])  # secure_delete alone is not enough
    with closing(sqlite3.connect(path)) as connection:
        wipe(path)
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("SELECT * FROM rows").fetchall() == kept
    assert owners_in_the_file() == set(owners[150:])


async def test_a_class_shares_a_wipe_and_with_nothing_to_delete_there_is_none(caller, monkeypatch):
    wiped = []
    monkeypatch.setattr(forgetting, "wipe", lambda path: wiped.append(path) or wipe(path))
    students = [replace(caller, user=number) for number in range(1, 31)]
    for student in students:
        await add_sources(student, [Material.typed(f"Quokka number {student.user}.")])
    await forgetting.forget(caller, caller.user)
    assert wiped == []
    await asyncio.gather(*(forgetting.forget(student, student.user) for student in students))
    assert wiped == [caller.services.models.path]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_replies_go_on_during_a_wipe_whose_copy_stays_in_the_data_folder(
    caller, settings, monkeypatch
):
    await add_sources(replace(caller, user=None), [Material.typed(made_up_novel())])
    await add_sources(caller, [Material.typed("Quokkas hop.")])
    is_wiping, may_finish, open_files = threading.Event(), threading.Event(), set()

    def pause():
        open_files.update(each.resolve() for each in Path("/proc/self/fd").glob("*"))
        if any("etilqs" in each.name for each in open_files):  # SQLite's temporary file
            is_wiping.set()
            may_finish.wait(30)

    def connect(*arguments, real=sqlite3.connect, **named):
        connection = real(*arguments, **named)
        if "check_same_thread" not in named:  # only the wipe's own
            connection.set_progress_handler(pause, 10_000)
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect)
    forgetting_now = asyncio.create_task(forgetting.forget(caller, caller.user))
    assert await asyncio.to_thread(is_wiping.wait, 30)
    assert (await generate(replace(caller, user=7), Options())).record
    may_finish.set()
    await forgetting_now
    [copy] = [each for each in open_files if "etilqs" in each.name]
    assert copy.parent == settings.database_path.parent


async def test_a_disk_with_no_room_is_named_and_the_wipe_stays_due(caller, monkeypatch):
    resource = pytest.importorskip("resource")
    await add_sources(replace(caller, user=None), [Material.typed(made_up_novel())])
    await add_sources(caller, [Material.typed("Quokkas hop.")])

    def with_no_room(path):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, before[1]))
        try:
            wipe(path)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    monkeypatch.setattr(forgetting, "wipe", with_no_room)
    with pytest.raises(UserError, match=r"out of every model.*no room"):
        await forgetting.forget(caller, caller.user)
    monkeypatch.setattr(forgetting, "wipe", wipe)
    await forgetting.forget(caller, caller.user)
    assert b"uokkas" not in caller.services.models.path.read_bytes()
