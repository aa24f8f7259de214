"""Saved options named their model by its order. Now they name it, and a reply names its kind."""

import sqlite3
import zlib

import msgspec

_NAMES = {1: "unigram", 2: "bigram", 3: "trigram", 4: "4-gram", 5: "5-gram", 6: "6-gram"}
_KINDS = {
    "greeting": "greeting",
    "thanks": "thanks",
    "farewell": "goodbye",
    "itself": "about_the_bot",
}


def upgrade(connection: sqlite3.Connection, models: sqlite3.Connection) -> None:
    sql = "SELECT id FROM records WHERE kind IN ('Writing', 'Building', 'Game')"
    for (record,) in connection.execute(sql).fetchall():
        [(body,)] = connection.execute("SELECT body FROM records WHERE id = ?", [record])
        value = msgspec.msgpack.decode(zlib.decompress(body))
        fake = (value.get("real_or_fake") or {}).get("fake")
        if options := (fake or value).get("options"):
            options["model"] = _NAMES[options.pop("order")]
            if value.get("is_reply"):
                value["topic"] = _KINDS.get(value.get("topic"), "remark")
                value["subjects"] = [options["prompt"]] if options["prompt"] else []
            body = zlib.compress(msgspec.msgpack.encode(value), 1)
            connection.execute("UPDATE records SET body = ? WHERE id = ?", [body, record])
