"""Listing, weighting and copying sources. Each change checks permission itself, and is atomic."""

from bot.errors import UserError
from bot.store import sources
from bot.store.sources import SourceRow
from bot.usecases.adding import check_unlocked
from bot.usecases.common import Caller, check_storage, find_source
from bot.usecases.common.rounds import keep_the_secret

HEAVIEST = 1_000


async def list_sources(caller: Caller) -> list[SourceRow]:
    return await sources.list_sources(caller.services.models.reader, caller.place.channel)


async def weigh(caller: Caller, typed: str, weight: int) -> SourceRow:
    caller.require_teacher()
    if not 0 <= weight <= HEAVIEST:
        raise UserError(f"A weight is a whole number from 0 to {HEAVIEST:,}.")
    async with caller.services.models.transaction() as connection:
        rows = await sources.list_sources(connection, caller.place.channel)
        row = find_source(rows, typed)
        await sources.set_weight(connection, row.id, weight)
    return row._replace(weight=weight)


async def copy(caller: Caller, origin: str) -> dict[int, str]:
    """The front end must have checked that this teacher can see the other channel."""
    caller.require_teacher()
    return await _copy(caller, origin)


async def adopt(caller: Caller) -> dict[int, str]:
    """Anyone may start an empty thread off with its parent's sources."""
    if caller.place.parent is None or await list_sources(caller):
        raise UserError("Only an empty thread can take its parent channel's sources.")
    await keep_the_secret(caller)
    return await _copy(caller, caller.place.parent)


async def _copy(caller: Caller, origin: str) -> dict[int, str]:
    if origin == caller.place.channel:
        raise UserError("That is this channel. Pick the channel to copy from.")
    async with caller.services.models.transaction() as connection:
        await check_unlocked(caller, connection)
        if not await sources.list_sources(connection, origin):
            raise UserError("That channel has no sources to copy.")
        await sources.add_channel(connection, caller.place)
        copies = await sources.copy_sources(connection, origin, caller.place.channel)
        await check_storage(connection, caller.services.settings, caller.place, caller.user)
    return copies
