"""Format 1 noted only the people whose words a record might hold. This finds the sources."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec

_SMALLEST_CHARGE = 10_000


def upgrade(connection: sqlite3.Connection, models: sqlite3.Connection) -> None:
    sources: dict[str, list[Any]] = {}
    for channel, *source in models.execute(
        "SELECT channel, id, title, iif(kind = 'corpus', NULL, owner) FROM sources WHERE text"
    ):
        sources.setdefault(channel, []).append(source)

    for record, channel, kind, author, people, saved_at, closed, body in connection.execute(
        "SELECT * FROM old_records"
    ):
        value, here = msgspec.msgpack.decode(zlib.decompress(body)), sources.get(channel, [])
        held = [source for source, _, owner in here if owner in (None, *json.loads(people))]
        if value.get("is_reply") and value["voice"]:  # the library spoke for an untrained channel
            held = []
        elif not here or not set(_quoted(value)) <= {title for _, title, _ in here}:
            continue  # it holds text that was taken down
        if kind == "Building":
            checksums = [zlib.crc32(word.encode()) & 0xFFFF for word in value["offered"]]
            body = zlib.compress(msgspec.msgpack.encode(value | {"offered": checksums}))
        # Pressing Again passes a prompt on, so anyone who was noted may have typed it.
        typists = people if value.get("options", {}).get("prompt") else "[]"
        stage = ("revealed" if closed else "open") if kind in ("Game", "Contest") else None
        connection.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(record, channel, kind, author, typists, json.dumps(held)),
                *(saved_at, stage, max(len(body), _SMALLEST_CHARGE), body),
            ),
        )
    connection.execute(
        "INSERT INTO votes SELECT * FROM old_votes WHERE record IN (SELECT id FROM records)"
    )
    connection.execute("DROP TABLE old_votes")
    connection.execute("DROP TABLE old_records")


def _quoted(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from filter(None, [value.get("title")])
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _quoted(part)
