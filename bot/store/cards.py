"""Which public messages show which sources, so that they can be blanked when a source goes."""

import json
from collections.abc import Collection
from typing import NamedTuple

from bot.store.database import Connection
from bot.store.sources import Place


class Posted(NamedTuple):
    channel: str
    message: int
    server: int | None


async def set_sources(
    connection: Connection, place: Place, message: int, sources: Collection[int]
) -> None:
    """A message that has been edited no longer shows what it did."""
    sql = "INSERT INTO new_card VALUES (?, ?, ?, ?, ?)"
    await connection.execute(sql, *place, message, json.dumps(list(sources)))


async def sources_shown(connection: Connection) -> list[int]:
    rows = await connection.execute("SELECT DISTINCT source FROM cards")
    return [source for (source,) in rows]


async def mark_due(connection: Connection, sources: Collection[int]) -> None:
    sql = "UPDATE cards SET is_due = 1 WHERE source IN (SELECT value FROM json_each(?))"
    await connection.execute(sql, json.dumps(list(sources)))


async def cards_due(connection: Connection, sources: Collection[int]) -> list[Posted]:
    """The newest first, since those are the ones on the class's screens."""
    rows = await connection.execute(
        """SELECT DISTINCT channel, message, server FROM cards JOIN channels ON id = channel
        WHERE is_due AND source IN (SELECT value FROM json_each(?)) ORDER BY message DESC""",
        json.dumps(list(sources)),
    )
    return list(map(Posted._make, rows))


async def drop_card(connection: Connection, message: int) -> None:
    await connection.execute("DELETE FROM cards WHERE message = ?", message)


async def stop_watching(connection: Connection, sources: Collection[int]) -> None:
    sql = "DELETE FROM cards WHERE source IN (SELECT value FROM json_each(?))"
    await connection.execute(sql, json.dumps(list(sources)))
