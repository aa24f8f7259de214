"""What a teacher has set for a channel."""

from typing import Literal, NamedTuple

from bot.store.database import Connection
from bot.store.sources import Place

Switch = Literal["transformer", "replies"]


class Rules(NamedTuple):
    locked: bool
    filter: str | None
    transformer: bool  # students may use it
    replies: bool
    lacks_server: bool  # it was trained from the terminal
    in_lesson: bool


async def read_rules(connection: Connection, place: Place) -> Rules:
    """A thread has its parent's rules until it is given its own."""
    [(word_filter, locked, *others)] = await connection.execute(
        """SELECT coalesce(own.filter, parent.filter), coalesce(own.locked, parent.locked),
        opens_transformer OR coalesce(own.transformer, parent.transformer),
        coalesce(own.replies, parent.replies, 1), own.id IS NOT NULL AND own.server IS NULL,
        run IS NOT NULL
        FROM (SELECT 1) LEFT JOIN channels own ON own.id = ?
        LEFT JOIN channels parent ON parent.id = coalesce(?, own.parent)
        LEFT JOIN lessons ON channel = own.id""",
        place.channel,
        place.parent,
    )
    return Rules(bool(locked), word_filter, *map(bool, others))


async def set_locked(connection: Connection, channel: str, locked: bool) -> None:
    """A new lock covers every thread, even one that was unlocked in an earlier lesson."""
    await connection.execute("UPDATE channels SET locked = ? WHERE id = ?", locked, channel)
    if locked:
        sql = "UPDATE channels SET locked = NULL WHERE parent = ? AND NOT locked"
        await connection.execute(sql, channel)


async def set_filter(connection: Connection, channel: str, word_filter: str) -> None:
    await connection.execute("UPDATE channels SET filter = ? WHERE id = ?", word_filter, channel)


async def filters_of_threads(connection: Connection, parent: str) -> list[tuple[str, str]]:
    sql = "SELECT id, filter FROM channels WHERE parent = ? AND filter IS NOT NULL"
    return await connection.execute(sql, parent)


async def set_switch(connection: Connection, channel: str, switch: Switch, is_on: bool) -> None:
    """Every thread follows it, even one that had its own setting."""
    await connection.execute(f"UPDATE channels SET {switch} = ? WHERE id = ?", is_on, channel)
    await connection.execute(f"UPDATE channels SET {switch} = NULL WHERE parent = ?", channel)
