"""Limits that keep one person from filling the disk."""

from bot.config import MEGABYTE, Settings
from bot.errors import UserError
from bot.store import sources
from bot.store.database import Connection
from bot.store.sources import Place

# Even a one-word source costs rows, and time in every reply.
SMALLEST_SOURCE_BYTES = 20_000


async def check_storage(
    connection: Connection, settings: Settings, place: Place, user: int | None, adding: int = 0
) -> None:
    if user is None:  # the operator, in the terminal
        return
    limits = {
        "user": settings.user_text_mb,
        "channel": settings.channel_text_mb,
        "server": settings.server_text_mb,
    }
    held = await sources.stored_bytes(connection, place, user)
    for (scope, limit), size in zip(limits.items(), held, strict=True):
        if size + adding > limit * MEGABYTE:
            raise UserError(
                f"That would pass the limit of {limit:g} MB of stored text for one {scope} (a "
                f"source counts as at least {SMALLEST_SOURCE_BYTES // 1000} kB). "
                "Make room with /model remove."
            )


def check_size(name: str, size: int, limit_mb: float) -> None:
    if size > limit_mb * MEGABYTE:
        raise UserError(
            f"{name} is {size / MEGABYTE:,.1f} MB, over the limit of {limit_mb:g} MB. "
            "Send a smaller part of it."
        )
