"""Who is asking, and where. Every request starts from one of these."""

import time
from dataclasses import dataclass, field

from bot.core.services import Services
from bot.errors import UserError
from bot.sources.library import Progress
from bot.store.sources import Place


@dataclass
class Caller:
    services: Services
    place: Place
    user: int | None = None  # None is the operator, in the terminal
    is_teacher: bool = True
    progress: Progress = lambda status: None
    started: float = field(default_factory=time.perf_counter)

    def require_teacher(self) -> None:
        if not self.is_teacher:
            raise UserError("Only a teacher can do that: it needs the Manage Channels permission.")
