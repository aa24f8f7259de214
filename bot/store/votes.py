"""Votes on a round, and a channel's scoreboard."""

from typing import NamedTuple

from bot.store.database import Connection
from bot.store.records import Stage
from bot.store.sources import Place


class Standing(NamedTuple):
    player: int
    points: int
    rounds: int


class OpenGame(NamedTuple):
    record: int
    channel: str
    opened_at: float
    has_voted: bool


async def add_vote(connection: Connection, record: int, voter: int, choice: int) -> bool:
    """False if this person has voted already."""
    sql = "INSERT OR IGNORE INTO votes VALUES (?, ?, ?) RETURNING 1"
    return bool(await connection.execute(sql, record, voter, choice))


async def read_votes(connection: Connection, record: int) -> dict[int, int]:
    return dict(
        await connection.execute("SELECT voter, choice FROM votes WHERE record = ?", record)
    )


async def set_stage(connection: Connection, record: int, stage: Stage) -> None:
    await connection.execute("UPDATE records SET stage = ? WHERE id = ?", stage, record)


async def lapse(connection: Connection, record: int) -> None:
    sql = "UPDATE records SET stage = 'lapsed' WHERE id = ? AND stage = 'open'"
    await connection.execute(sql, record)


async def open_games(connection: Connection, place: Place, user: int) -> list[OpenGame]:
    """Teachers' games in this channel, in its parent, and in its threads."""
    rows = await connection.execute(
        """SELECT id, channel, saved_at,
            EXISTS (SELECT 1 FROM votes WHERE record = records.id AND voter = ?1)
        FROM records WHERE stage = 'open' AND kind = 'Game'
        AND channel IN (SELECT id FROM channels WHERE id IN (?2, ?3) OR parent = ?2)""",
        *(user, place.channel, place.parent),
    )
    return list(map(OpenGame._make, rows))


async def sources_in_play(connection: Connection, channel: str, since: float) -> set[int]:
    """Those that a teacher's open round quotes."""
    rows = await connection.execute(
        """SELECT value FROM records, json_each(sources)
        WHERE channel = ? AND stage = 'open' AND saved_at > ?""",
        *(channel, since),
    )
    return {source for (source,) in rows}


async def add_scores(connection: Connection, channel: str, was_right: dict[int, bool]) -> None:
    await connection.execute_each(
        """INSERT INTO scores VALUES (?, ?, ?, 1)
        ON CONFLICT DO UPDATE SET points = points + excluded.points, rounds = rounds + 1""",
        [(channel, player, right) for player, right in was_right.items()],
    )


async def read_scores(connection: Connection, channel: str) -> list[Standing]:
    sql = "SELECT player, points, rounds FROM scores WHERE channel = ? ORDER BY points DESC, rounds"
    return list(map(Standing._make, await connection.execute(sql, channel)))


async def clear_scores(connection: Connection, channel: str) -> None:
    await connection.execute("DELETE FROM scores WHERE channel = ?", channel)


async def lapse_every_round(connection: Connection, channel: str) -> None:
    sql = "UPDATE records SET stage = 'lapsed' WHERE channel = ? AND stage = 'open'"
    await connection.execute(sql, channel)
