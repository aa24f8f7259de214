"""What forgetting leaves in the files, and what it costs."""

import asyncio
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

from bot.core.adding import add_sources
from bot.core.counting import Material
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
        assert wipe(path)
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


async def test_forgetting_a_sentence_leaves_a_books_pages_alone(caller, settings):
    await add_sources(replace(caller, user=None), [Material.typed(made_up_novel())])
    await forgetting.forget(caller, 5)

    async def pages_after_forgetting():
        await add_sources(replace(caller, started=float("inf")), [Material.typed("Quokkas hop.")])
        await forgetting.forget(caller, caller.user)
        return re.findall(rb".{16384}", settings.database_path.read_bytes(), re.S)

    before, after = await pages_after_forgetting(), await pages_after_forgetting()
    assert len(before) > 200
    assert len(set(after) - set(before)) < 20
    for database in (caller.services.models, caller.services.activity):
        async with database.write_access() as connection:
            assert await connection.fetch("PRAGMA temp_store") == [(2,)]  # memory, not /tmp
