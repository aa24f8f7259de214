"""The lesson that a channel is running, what it has set aside, and what the class has written."""

from typing import NamedTuple

from bot.store.database import Connection

_IN_CHANNEL = "source IN (SELECT id FROM sources WHERE channel = ?)"


class LessonRow(NamedTuple):
    run: int
    plan: str
    page: int
    message: int | None
    opens_transformer: bool


class Sentence(NamedTuple):
    source: int
    step: int
    team: int | None
    words: int
    owner: int | None
    text: str


async def read_lesson(connection: Connection, channel: str) -> LessonRow | None:
    sql = f"SELECT {', '.join(LessonRow._fields)} FROM lessons WHERE channel = ?"
    return next(map(LessonRow._make, await connection.execute(sql, channel)), None)


async def open_lesson(connection: Connection, channel: str, lesson: LessonRow) -> None:
    await connection.execute("INSERT INTO lessons VALUES (?, ?, ?, ?, ?, ?)", channel, *lesson)
    sql = "INSERT INTO set_aside SELECT id, weight FROM sources WHERE channel = ?"
    await connection.execute(sql, channel)


async def close_lesson(connection: Connection, channel: str) -> None:
    await connection.execute(
        "UPDATE sources SET weight = set_aside.weight FROM set_aside "
        "WHERE source = id AND channel = ?",
        channel,
    )
    await connection.execute(f"DELETE FROM set_aside WHERE {_IN_CHANNEL}", channel)
    await connection.execute("DELETE FROM lessons WHERE channel = ?", channel)


async def set_page(connection: Connection, channel: str, page: int) -> None:
    await connection.execute("UPDATE lessons SET page = ? WHERE channel = ?", page, channel)


async def set_message(connection: Connection, channel: str, message: int | None) -> None:
    await connection.execute("UPDATE lessons SET message = ? WHERE channel = ?", message, channel)


async def sources_set_aside(connection: Connection, channel: str) -> set[int]:
    rows = await connection.execute(f"SELECT source FROM set_aside WHERE {_IN_CHANNEL}", channel)
    return {source for (source,) in rows}


async def add_sentence(
    connection: Connection, source: int, step: int, team: int | None, words: int
) -> None:
    sql = "INSERT INTO lesson_sentences VALUES (?, ?, ?, ?)"
    await connection.execute(sql, source, step, team, words)


async def read_sentences(connection: Connection, channel: str) -> list[Sentence]:
    rows = await connection.execute(
        """SELECT source, step, team, words, owner, body
        FROM lesson_sentences JOIN sources ON id = source JOIN text_bodies USING (text)
        WHERE channel = ? ORDER BY source""",
        channel,
    )
    return list(map(Sentence._make, rows))
