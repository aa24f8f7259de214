"""What the wire tests train on, and how they look at a database from outside."""

import functools
import sqlite3
from contextlib import closing

from tests.classroom import read_view
from tests.ngram.helpers import made_up_novel
from tests.wire.payloads import CHANNEL
from tests.wire.process import eventually
from tests.wire.standin import Upload

SPOT = "See Spot run."
SPOT_COUNTS = {"<s> see spot": 1, "see spot run": 1, "spot run .": 1}

_BUCKETS = ("unigram_buckets", "bigram_buckets", "trigram_buckets")
_FLAWS = {
    "damage": "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "broken keys": "PRAGMA foreign_key_check",
    "unused texts": "SELECT id FROM texts EXCEPT SELECT text FROM sources",
    **{
        f"texts without {table}": f"SELECT id FROM texts EXCEPT SELECT text FROM {table}"
        for table in ("text_bodies", "streams", *_BUCKETS)
    },
    **{
        f"orphan {table}": f"SELECT text FROM {table} EXCEPT SELECT id FROM texts"
        for table in _BUCKETS
    },
    "missing trigrams": """SELECT id FROM texts JOIN streams ON text = id
        WHERE length(positions) / 4 - 2 + sentences != (
            SELECT sum(value) FROM trigram_buckets b, json_each(next) WHERE b.text = texts.id)""",
}

_novel_text = functools.cache(made_up_novel)


def novel(words=130_000, padding=0):
    """Padding changes no count, but makes it a file that the bot has not seen."""
    return Upload("novel.txt", _novel_text(words).encode() + b"\n" * padding)


def query(database, sql, *values):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql, values).fetchall()


def flaws(database):
    return {name: rows for name, sql in _FLAWS.items() if (rows := query(database, sql))}


def counts(database, channel=CHANNEL):
    return read_view(database, "trigrams", channel)


def titles(database, channel=CHANNEL):
    rows = query(database, "SELECT title FROM sources WHERE channel = ? ORDER BY id", channel)
    return [title for (title,) in rows]


def is_being_written(database):
    with closing(sqlite3.connect(database, timeout=0)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


async def until_writing(bot, training):
    await eventually(lambda: training.messages or is_being_written(bot.database), every=0.001)


async def start_long_training(discord, bot, **who):
    """Its worker is paused, so it lasts as long as the test needs, however fast the machine is."""
    training = discord.command("train", file=novel(), **who)
    worker = await bot.worker()
    worker.suspend()
    return training, worker
