"""Channels, and the sources that make up each one's model."""

import json
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.ngram import Ngram
from bot.store.database import Connection
from bot.store.texts import StoredText


class Place(NamedTuple):
    channel: str
    server: int | None = None
    parent: str | None = None

    @property
    def home(self) -> "Place":
        """A thread's channel, or else the channel itself."""
        return Place(self.parent or self.channel, self.server)


class SourceKind(StrEnum):
    TYPED = "typed"
    FILE = "file"
    CORPUS = "corpus"
    ADJUSTMENT = "adjustment"


class SourceRow(NamedTuple):
    id: int
    text: int | None
    kind: str
    title: str
    owner: int | None
    weight: int
    tokens: int
    channel: str
    by_teacher: int

    @property
    def is_vetted(self) -> bool:
        """An adult chose these words, so they can be put before any student."""
        return self.kind == SourceKind.CORPUS or bool(self.by_teacher)

    @property
    def is_personal(self) -> bool:
        """A library corpus, or a class's rewards, is nobody's own words."""
        return self.kind in (SourceKind.TYPED, SourceKind.FILE)


async def add_channel(connection: Connection, place: Place) -> None:
    """The terminal may have made the row, knowing no server."""
    await connection.execute(
        """INSERT INTO channels (id, server, parent) VALUES (?, ?, ?) ON CONFLICT DO UPDATE
        SET server = excluded.server, parent = excluded.parent
        WHERE server IS NULL AND excluded.server IS NOT NULL""",
        *place,
    )


async def list_sources(connection: Connection, channel: str) -> list[SourceRow]:
    return await _select(connection, "channel = ?", channel)


async def trained_threads(connection: Connection, parent: str) -> list[str]:
    """The oldest first."""
    rows = await connection.execute(
        """SELECT channel FROM channels JOIN sources ON channel = channels.id
        WHERE parent = ? AND text AND weight GROUP BY channel ORDER BY min(sources.id)""",
        parent,
    )
    return [thread for (thread,) in rows]


async def sources_of(connection: Connection, user: int) -> list[SourceRow]:
    return await _select(connection, "owner = ?", user)


async def find_twin(
    connection: Connection, channel: str, text: StoredText, corpus: str | None
) -> SourceRow | None:
    """The file or corpus as which the channel has this text, even if it was cut up differently."""
    is_twin = """channel = ? AND kind != 'typed' AND (kind = 'corpus' AND title = ? OR EXISTS (
        SELECT 1 FROM texts old JOIN texts new ON new.id = ? WHERE old.id = sources.text
        AND (old.digest = new.digest OR old.size = new.size AND
            (SELECT count(DISTINCT body) FROM text_bodies WHERE text IN (old.id, new.id)) = 1)))"""
    return next(iter(await _select(connection, is_twin, channel, corpus, text.id)), None)


async def _select(connection: Connection, condition: str, *values: object) -> list[SourceRow]:
    sql = f"SELECT {', '.join(SourceRow._fields)} FROM sources WHERE {condition} ORDER BY id"
    return list(map(SourceRow._make, await connection.execute(sql, *values)))


async def missing_sources(connection: Connection, sources: Iterable[int]) -> list[int]:
    sql = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM sources)"
    return [source for (source,) in await connection.execute(sql, json.dumps(list(sources)))]


async def count_copies(connection: Connection, sources: Iterable[int]) -> int:
    """How many other channels have one of these sources by copying."""
    [(channels,)] = await connection.execute(
        """SELECT count(DISTINCT copy.channel) FROM sources own JOIN sources copy
        ON copy.text = own.text AND copy.id != own.id
        AND coalesce(copy.origin, copy.id) = coalesce(own.origin, own.id)
        WHERE own.id IN (SELECT value FROM json_each(?))""",
        json.dumps(list(sources)),
    )
    return int(channels)


async def add_claim(
    connection: Connection, source: int, owner: int, kind: SourceKind, title: str, charge: int
) -> None:
    sql = "INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?, ?)"
    await connection.execute(sql, source, owner, kind, title, charge)


async def claimed(connection: Connection, sources: Iterable[int]) -> set[int]:
    sql = "SELECT source FROM claims WHERE source IN (SELECT value FROM json_each(?))"
    return {source for (source,) in await connection.execute(sql, json.dumps(list(sources)))}


async def hand_over(connection: Connection, source: int) -> str:
    """Give it to whoever claimed it first. Returns their title for it."""
    [claim] = await connection.execute(
        """DELETE FROM claims WHERE rowid = (SELECT min(rowid) FROM claims WHERE source = ?)
        RETURNING title, owner, kind, charge""",
        source,
    )
    sql = "UPDATE sources SET title = ?, owner = ?, kind = ?, charge = ? WHERE id = ?"
    await connection.execute(sql, *claim, source)
    return str(claim[0])


async def add_source(
    connection: Connection,
    channel: str,
    kind: SourceKind,
    title: str,
    owner: int | None,
    text: StoredText | None = None,
    charge: int = 0,
) -> int:
    [(source,)] = await connection.execute(
        """INSERT INTO sources (channel, kind, title, owner, text, tokens, charge)
        VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        *(channel, kind.value, title, owner, text and text.id, text.tokens if text else 0, charge),
    )
    return int(source)


async def remove_sources(connection: Connection, sources: Iterable[int]) -> None:
    await connection.execute_each("DELETE FROM sources WHERE id = ?", list(zip(sources)))


async def mark_as_teachers(connection: Connection, source: int) -> None:
    sql = "UPDATE sources SET by_teacher = 1 WHERE id = ? AND NOT by_teacher"
    await connection.execute(sql, source)


async def set_weight(connection: Connection, source: int, weight: int) -> None:
    sql = "UPDATE sources SET weight = ?1 WHERE id = ?2 AND weight != ?1"
    await connection.execute(sql, weight, source)


async def copy_sources(connection: Connection, origin: str, target: str) -> dict[int, str]:
    """Copy what the target does not have yet. Returns the copies' titles, by their numbers."""
    wanted = await connection.execute(
        """SELECT s.id, s.title FROM sources s LEFT JOIN texts x ON x.id = s.text
        WHERE s.channel = ?
        AND coalesce(s.origin, s.id) NOT IN (
            SELECT coalesce(origin, id) FROM sources WHERE channel = ?)
        AND (s.kind IN ('typed', 'adjustment') OR x.digest NOT IN (
            SELECT digest FROM sources JOIN texts ON texts.id = text
            WHERE channel = ? AND kind != 'typed'))
        ORDER BY s.id""",
        *(origin, target, target),
    )
    copies = {}
    for source, title in wanted:
        [(copy,)] = await connection.execute(
            """INSERT INTO sources
                (channel, text, kind, title, owner, by_teacher, weight, tokens, charge, origin)
            SELECT ?, text, kind, title, owner, by_teacher, weight, tokens, charge,
                coalesce(origin, id)
            FROM sources WHERE id = ? RETURNING id""",
            target,
            source,
        )
        await connection.execute(
            """INSERT INTO adjustments (source, word1, word2, word3, change)
            SELECT ?, word1, word2, word3, change FROM adjustments WHERE source = ?""",
            copy,
            source,
        )
        copies[copy] = title
    return copies


async def stored_bytes(connection: Connection, place: Place, user: int) -> tuple[float, ...]:
    """What this user, channel and server hold. A source and its copies count once."""
    total = """(SELECT total(charge) FROM (
        SELECT DISTINCT coalesce(origin, id), charge FROM sources WHERE {}))"""
    scopes = ("owner = ?", "channel = ?", "channel IN (SELECT id FROM channels WHERE server = ?)")
    sql = "SELECT " + ", ".join(map(total.format, scopes))
    return tuple((await connection.execute(sql, user, place.channel, place.server))[0])


async def add_adjustments(connection: Connection, source: int, changes: dict[Ngram, int]) -> None:
    await connection.execute_each(
        "INSERT INTO adjustments (source, word1, word2, word3, change) VALUES (?, ?, ?, ?, ?)",
        [(source, *(*ngram, None)[:3], change) for ngram, change in changes.items()],
    )


async def drop_unsupplied_adjustments(connection: Connection, channel: str) -> None:
    """An adjustment holds words, which must go when the last source that has its n-gram goes."""
    await connection.execute(
        """DELETE FROM adjustments AS a WHERE source IN (SELECT id FROM sources WHERE channel = ?1)
        AND NOT EXISTS (
            SELECT 1 FROM sources s CROSS JOIN bigram_buckets b USING (text), json_each(next)
            WHERE channel = ?1 AND a.word3 IS NULL AND b.word1 = a.word1 AND key = a.word2)
        AND NOT EXISTS (
            SELECT 1 FROM sources s CROSS JOIN trigram_buckets b USING (text), json_each(next)
            WHERE channel = ?1 AND b.word1 = a.word1 AND b.word2 = a.word2 AND key = a.word3)""",
        channel,
    )
    await connection.execute(
        """DELETE FROM sources WHERE channel = ? AND kind = 'adjustment'
        AND id NOT IN (SELECT source FROM adjustments)""",
        channel,
    )
