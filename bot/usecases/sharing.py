"""Show the class: a private card, kept so that its owner can post it once."""

from typing import TypeVar

from bot.errors import UserError
from bot.store import records
from bot.store.sources import SourceRow
from bot.usecases.common import Caller, load, save
from bot.usecases.common.rounds import wait_for_the_reveal
from bot.usecases.sources import list_sources

T = TypeVar("T")


async def offer(caller: Caller, card: object, earlier: list[SourceRow]) -> int | None:
    """It may show any source that the channel had while it was being made."""
    rows = [*earlier, *await list_sources(caller)]
    return await save(caller, card, {row.id for row in rows})


async def take(caller: Caller, record: int, kind: type[T]) -> T:
    await wait_for_the_reveal(caller, "Show this once it has been revealed.")
    card, stored = await load(caller, record, kind)
    caller.sources_read.update(stored.sources)
    async with caller.services.activity.write_access() as connection:
        if not await records.drop_record(connection, record):
            raise UserError("The class can see this already.")
    return card
