"""Quizzes, and the mark for each answer."""

import time
from typing import NamedTuple

from bot.store.database import Connection
from bot.store.sources import Place

_PRACTICE_KEPT = 20  # of one student's quizzes in one channel


class Attempt(NamedTuple):
    id: int
    lesson: int
    is_first: bool
    record: int | None
    answered: int


class Mark(NamedTuple):
    student: int
    quiz: int
    lesson: int
    is_first: bool
    idea: str
    is_right: bool


async def latest_attempt(
    connection: Connection, channel: str, student: int, lesson: int
) -> Attempt | None:
    rows = await connection.execute(
        """SELECT id, lesson, is_first, record, (SELECT count(*) FROM marks WHERE quiz = id)
        FROM quizzes WHERE channel = ? AND student = ? AND lesson = ? ORDER BY id DESC LIMIT 1""",
        *(channel, student, lesson),
    )
    return Attempt(*rows[0]) if rows else None


async def add_attempt(
    connection: Connection, place: Place, student: int, lesson: int, is_first: bool
) -> Attempt:
    await connection.execute("INSERT OR IGNORE INTO channels VALUES (?, ?, ?)", *place)
    await connection.execute(
        """DELETE FROM quizzes WHERE id IN (SELECT id FROM quizzes
        WHERE channel = ? AND student = ? AND NOT is_first ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        *(place.channel, student, _PRACTICE_KEPT),
    )
    [(quiz,)] = await connection.execute(
        "INSERT INTO quizzes VALUES (NULL, ?, ?, ?, ?, ?, NULL) RETURNING id",
        *(place.channel, student, lesson, is_first, time.time()),
    )
    return Attempt(quiz, lesson, is_first, None, 0)


async def set_record(connection: Connection, quiz: int, record: int) -> None:
    await connection.execute("UPDATE quizzes SET record = ? WHERE id = ?", record, quiz)


async def add_mark(
    connection: Connection, quiz: int, number: int, idea: str, is_right: bool
) -> None:
    sql = "INSERT INTO marks SELECT id, ?, ?, ? FROM quizzes WHERE id = ?"
    await connection.execute(sql, number, idea, is_right, quiz)


async def read_marks(
    connection: Connection, channel: str, student: int | None = None
) -> list[Mark]:
    rows = await connection.execute(
        """SELECT student, id, lesson, is_first, idea, is_right FROM quizzes JOIN marks ON quiz = id
        WHERE channel = ? AND student = coalesce(?, student) ORDER BY id, number""",
        *(channel, student),
    )
    return list(map(Mark._make, rows))


async def erase_old_quizzes(connection: Connection, before: float) -> None:
    await connection.execute("DELETE FROM quizzes WHERE started_at <= ?", before)
