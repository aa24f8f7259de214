"""A limit on how often something may be asked for."""

import time
from collections import Counter

from bot.errors import UserError


class RateLimit:
    """Counts requests in windows of a fixed length."""

    def __init__(self, seconds: float, what: str) -> None:
        self._seconds, self._what = seconds, what
        self._opened = -seconds
        self._counts: Counter[tuple[str, object]] = Counter()

    def admit(self, *scopes: tuple[str, object, int]) -> None:
        """Each scope is a name, an id and a limit. A refused request counts against nobody."""
        now = time.perf_counter()
        if now - self._opened >= self._seconds:
            self._opened, self._counts = now, Counter()
        for name, key, limit in scopes:
            if key is not None and self._counts[name, key] >= limit:
                wait = self._opened + self._seconds - now
                raise UserError(
                    f"That is over the limit of {limit:,} {self._what} for one {name}. "
                    f"Try again in {wait + 0.5:.0f} seconds."
                )
        self._counts.update((name, key) for name, key, _ in scopes)
