"""docs/schema.sql, from new databases. Renew it with: python -m tests.schema"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.migrate import upgrading

FILE = Path(__file__).parents[1] / "docs/schema.sql"


def schema():
    parts = ["-- Today's tables, as the migrations leave them. Made by: python -m tests.schema"]
    with tempfile.TemporaryDirectory() as folder:
        with (
            upgrading(Path(folder, "prattle.db"), "models") as models,
            upgrading(Path(folder, "prattle.activity.db"), "activity", models),
        ):
            pass
        for name in ("prattle.db", "prattle.activity.db"):
            with closing(sqlite3.connect(Path(folder, name))) as connection:
                [(version,)] = connection.execute("PRAGMA user_version")
                statements = connection.execute(
                    """SELECT sql || ';' FROM sqlite_master
                    WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%'
                    ORDER BY tbl_name, type NOT IN ('table', 'view'), type, name"""
                )
                parts += [f"-- {name}, format {version}", *(sql for (sql,) in statements)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    FILE.write_text(schema(), "utf-8")
