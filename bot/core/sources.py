"""A channel's sources."""

from bot.core import Caller
from bot.store import sources
from bot.store.sources import SourceRow


async def list_sources(caller: Caller) -> list[SourceRow]:
    return await sources.list_sources(caller.services.models.reader, caller.place.channel)
