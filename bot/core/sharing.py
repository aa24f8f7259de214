"""Show the class: a private card, kept so that its owner can post it once."""

from typing import TypeVar

from bot.core import Caller, load
from bot.core.rounds import wait_for_the_reveal
from bot.errors import UserError
from bot.store import records

T = TypeVar("T")


async def take(caller: Caller, record: int, kind: type[T]) -> tuple[T, list[int]]:
    """Also the sources that were read to make it."""
    await wait_for_the_reveal(caller, "Show this once it has been revealed.")
    card, stored = await load(caller, record, kind)
    async with caller.services.activity.write_access() as connection:
        if not await records.drop_record(connection, record):
            raise UserError("The class can see this already.")
    return card, stored.sources
