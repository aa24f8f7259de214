"""docs/schema.sql, from new databases. Renew it with: python -m tests.schema"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.migrate import migrate

FILE = Path(__file__).parents[1] / "docs/schema.sql"


def schema():
    parts = ["-- Today's tables, as the migrations leave them. Made by: python -m tests.schema"]
    with tempfile.TemporaryDirectory() as folder:
        for name, kind in (("prattle.db", "models"), ("prattle.activity.db", "activity")):
            migrate(Path(folder, name), kind, Path(folder, "prattle.db"))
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
