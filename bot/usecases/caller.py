"""Who is asking, and where. Every use case starts from one of these."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.errors import UserError
from bot.sources.library import Progress
from bot.store.sources import Place
from bot.usecases.services import Services

T = TypeVar("T")


@dataclass
class Caller:
    services: Services
    place: Place
    user: int | None = None  # None is the operator, in the terminal
    is_teacher: bool = True
    progress: Progress = lambda status: None
    must_whisper: bool = False  # a public answer could give a game away
    # Whose words were in the record that a button passed on.
    typists: list[int] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    held: list[object] = field(default_factory=list)  # kept in memory until the request ends
    started: float = field(default_factory=time.perf_counter)

    def admit(self) -> None:
        settings = self.services.settings
        self.services.requests.admit(
            ("user", self.user, settings.user_per_minute),
            ("channel", self.place.channel, settings.channel_per_minute),
            ("server", self.place.server, settings.server_per_minute),
        )

    def require_teacher(self) -> None:
        if not self.is_teacher:
            raise UserError("Only a teacher can do that: it needs the Manage Channels permission.")

    async def think(self, job: Callable[..., T], *arguments: Any) -> T:
        """Slow work. Each person has one job at a time, so nobody can crowd out the rest."""
        async with self.services.turn("thinking", self.user):
            return await self.services.workers.slow(job, *arguments)
