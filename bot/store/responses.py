"""Each person's vote and result at a step of a lesson. They go when the lesson ends."""

import time
from typing import NamedTuple

from bot.store.database import Connection
from bot.store.sources import Place


class Response(NamedTuple):
    student: int
    vote: int | None = None
    result: int | None = None

    @property
    def is_done(self) -> bool:
        return self.result is not None


async def begin(connection: Connection, place: Place) -> None:
    await connection.execute("INSERT OR IGNORE INTO channels VALUES (?, ?, ?)", *place)
    await clear(connection, place.channel)


async def clear(connection: Connection, channel: str) -> None:
    await connection.execute("DELETE FROM responses WHERE channel = ?", channel)


async def respond(
    connection: Connection, channel: str, run: int, step: int, response: Response
) -> None:
    """Only a first result counts, so that nobody can roll again for the class's chart."""
    await connection.execute(
        """INSERT INTO responses SELECT id, ?, ?, ?, ?, ?, ? FROM channels WHERE id = ?
        ON CONFLICT DO UPDATE
        SET vote = coalesce(excluded.vote, vote), result = coalesce(result, excluded.result)""",
        *(run, step, *response, time.time(), channel),
    )


async def read_responses(connection: Connection, run: int, step: int) -> list[Response]:
    sql = "SELECT student, vote, result FROM responses WHERE run = ? AND step = ?"
    return list(map(Response._make, await connection.execute(sql, run, step)))


async def students_of(connection: Connection, run: int) -> set[int]:
    rows = await connection.execute("SELECT DISTINCT student FROM responses WHERE run = ?", run)
    return {student for (student,) in rows}


async def erase_old_responses(connection: Connection, before: float) -> None:
    await connection.execute("DELETE FROM responses WHERE saved_at <= ?", before)
