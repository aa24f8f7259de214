"""Deleting what belongs to a person, a channel or a server. Foreign keys take the rest."""

from typing import NamedTuple

from bot.store.database import Connection

# A round holds nothing of whoever started it, and other people's votes.
_THEIR_RECORDS = """SELECT id FROM records WHERE author = ?1 AND stage IS NULL
    UNION SELECT records.id FROM records, json_each(typists) WHERE typists != '[]' AND value = ?1"""


class Activity(NamedTuple):
    explanations: int
    votes: int
    scores: int
    quizzes: int


async def activity_of(connection: Connection, user: int) -> Activity:
    [counts] = await connection.execute(
        f"""SELECT (SELECT count(*) FROM ({_THEIR_RECORDS})),
        (SELECT count(*) FROM votes WHERE voter = ?1)
            + (SELECT count(*) FROM responses WHERE student = ?1),
        (SELECT count(*) FROM scores WHERE player = ?1),
        (SELECT count(*) FROM quizzes WHERE student = ?1)""",
        user,
    )
    return Activity(*counts)


async def erase_activity(connection: Connection, user: int) -> None:
    for sql in (
        f"DELETE FROM records WHERE id IN ({_THEIR_RECORDS})",
        "UPDATE records SET author = NULL WHERE author = ?",
        "DELETE FROM votes WHERE voter = ?",
        "DELETE FROM responses WHERE student = ?",
        "DELETE FROM scores WHERE player = ?",
        "DELETE FROM quizzes WHERE student = ?",
    ):
        await connection.execute(sql, user)


async def erase_owner(connection: Connection, user: int) -> None:
    await connection.execute("UPDATE sources SET owner = NULL WHERE owner = ?", user)
    await connection.execute("DELETE FROM claims WHERE owner = ?", user)


async def is_wipe_due(connection: Connection) -> bool:
    return bool(await connection.execute("SELECT 1 FROM wipe_due"))


async def erase_channel(connection: Connection, channel: str) -> None:
    """For either database. Its threads go too."""
    await connection.execute("DELETE FROM channels WHERE id = ? OR parent = ?", channel, channel)


async def erase_old_records(connection: Connection, before: float) -> None:
    await connection.execute("DELETE FROM records WHERE saved_at <= ?", before)


async def known_channels(connection: Connection) -> dict[str, int]:
    """For either database: each channel that is in a server, with that server."""
    return dict(
        await connection.execute("SELECT id, server FROM channels WHERE server IS NOT NULL")
    )


async def mark_removed(connection: Connection, server: int, now: float) -> None:
    await connection.execute("INSERT OR IGNORE INTO removed_servers VALUES (?, ?)", server, now)


async def unmark_removed(connection: Connection, server: int) -> None:
    await connection.execute("DELETE FROM removed_servers WHERE server = ?", server)


async def removed_servers(connection: Connection) -> dict[int, float]:
    return dict(await connection.execute("SELECT server, removed_at FROM removed_servers"))
