"""A teacher's changes to a channel. Each checks permission itself, and is all or nothing."""

from bot.core import Caller, check_storage, find_source
from bot.core.adding import check_may_add, check_no_lesson
from bot.core.rounds import keep_the_secret
from bot.core.sources import list_sources
from bot.errors import UserError
from bot.safety.masking import Filter, entry_of, read_filter
from bot.store import rules, sources
from bot.store.sources import Place, SourceRow, add_channel

HEAVIEST = 1_000
_MOST_PHRASES, _LONGEST_PHRASE = 500, 60


async def weigh(caller: Caller, typed: str, weight: int) -> SourceRow:
    caller.require_teacher()
    async with caller.services.models.transaction() as connection:
        await check_no_lesson(connection, caller.place)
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
        await check_may_add(caller, connection)
        await check_no_lesson(connection, Place(origin))
        if not await sources.list_sources(connection, origin):
            raise UserError("That channel has no sources to copy.")
        await sources.add_channel(connection, caller.place)
        copies = await sources.copy_sources(connection, origin, caller.place.channel)
        await check_storage(connection, caller.services.settings, caller.place, caller.user)
    return copies


async def set_lock(caller: Caller, locked: bool) -> None:
    caller.require_teacher()
    async with caller.services.models.transaction() as connection:
        await check_no_lesson(connection, caller.place)
        await add_channel(connection, caller.place)
        await rules.set_locked(connection, caller.place.channel, locked)


async def change_filter(caller: Caller, add: str, allow: str, on: bool | None) -> Filter:
    """`add` and `allow` are words or phrases, separated by commas."""
    caller.require_teacher()
    adding, allowing, channel = _phrases(add), _phrases(allow), caller.place.channel
    async with caller.services.models.transaction() as connection:
        old = read_filter((await rules.read_rules(connection, caller.place)).filter)
        new = old.changed(adding, allowing, on)
        if len(new.added) + len(new.allowed) > _MOST_PHRASES:
            raise UserError(f"A filter can add or allow up to {_MOST_PHRASES} words and phrases.")
        if new != old:
            await add_channel(connection, caller.place)
            await rules.set_filter(connection, channel, new.as_stored())
        # A thread with no filter of its own reads its channel's. The others need the same change.
        for thread, stored in await rules.filters_of_threads(connection, channel):
            theirs = read_filter(stored).changed(adding, allowing, on)
            await rules.set_filter(connection, thread, theirs.as_stored())
    return new


def _phrases(typed: str) -> set[str]:
    phrases = set(map(entry_of, typed.split(","))) - {""}
    if typed.strip() and not phrases:
        raise UserError("There are no words in that. Type words or phrases, with commas between.")
    if any(len(phrase) > _LONGEST_PHRASE for phrase in phrases):
        raise UserError(f"A phrase may have {_LONGEST_PHRASE} characters. Put commas between them.")
    return phrases
