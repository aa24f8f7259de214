"""What every feature shares: the two databases, the models in memory and the workers."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Self

from cachebox import TTLCache

from bot.config import MEGABYTE, Settings
from bot.core.listening import Listening
from bot.errors import DamageError
from bot.runtime.rate_limit import RateLimit
from bot.runtime.workers import Workers
from bot.sources.library import Library
from bot.store.database import Database
from bot.store.models import Channels


def activity_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.activity{database.suffix}")


def databases_at(path: Path) -> tuple[Database, Database]:
    """The models and the activity, not yet opened."""
    models = Database(path, "models", synchronous="FULL")
    return models, Database(activity_path(path), "activity", synchronous="NORMAL")


class Services:
    def __init__(self, settings: Settings, models: Database, activity: Database) -> None:
        self.settings = settings
        # SQLite has one writer a file. With two files, a reply never waits for a book to be saved.
        self.models, self.activity = models, activity
        self.workers = Workers(settings)
        self.library = Library(settings)
        self.listening = Listening(settings)
        # The cache weighs objects, so a fifth is left for the allocator's gaps between them.
        self.channels = Channels(models, 0.8 * settings.cache_mb * MEGABYTE)
        # For an hour or so: how often each line of a reply was used, by a hash, and the record of
        # each person's last reply in each channel.
        self.recent_lines = TTLCache[int, int](20_000, 3_600)
        self.last_replies = TTLCache[tuple[str, int | None], int](20_000, 3_600)
        self.requests = RateLimit(60, "requests a minute")
        self.erasures = RateLimit(600, "uses of /forget-me in ten minutes")
        self.forgotten_at: dict[int, float] = {}

    @classmethod
    async def open(cls, settings: Settings) -> Self:
        models, activity = databases_at(settings.database_path)

        def upgrade_both_or_neither() -> None:
            # Damage to the activity file is logged, and sentences can be written without it.
            with models.upgrading() as begun, suppress(DamageError), activity.upgrading(begun):
                pass

        await asyncio.to_thread(upgrade_both_or_neither)
        return cls(settings, models, activity)

    async def close(self) -> None:
        await self.workers.close()
        await self.activity.close()
        await self.models.close()
