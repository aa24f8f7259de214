"""A teacher's rules for a channel: who may train, and which words are masked."""

from contextlib import suppress

from bot.errors import StorageError, UserError
from bot.safety.masking import Filter, Mask, entry_of, mask_for, read_filter
from bot.store import rules
from bot.store.sources import add_channel
from bot.usecases.common import Caller

_MOST_PHRASES, _LONGEST_PHRASE = 500, 60


async def admit(caller: Caller) -> Mask:
    """Every request from Discord starts here. Returns the mask for its reply."""
    services, settings, place = caller.services, caller.services.settings, caller.place
    services.requests.admit(
        ("user", caller.user, settings.user_per_minute),
        ("channel", place.channel, settings.channel_per_minute),
        ("server", place.server, settings.server_per_minute),
    )
    found = await rules.read_rules(services.models.reader, place)
    # Now we know which server's removal should delete it. A reply never waits for a write.
    if found.lacks_server and place.server and not services.models.is_writing:
        with suppress(StorageError):
            async with services.models.transaction() as connection:
                await add_channel(connection, place)
    return mask_for(found.filter)


async def channel_mask(caller: Caller) -> Mask:
    return mask_for((await rules.read_rules(caller.services.models.reader, caller.place)).filter)


async def set_lock(caller: Caller, locked: bool) -> None:
    caller.require_teacher()
    async with caller.services.models.transaction() as connection:
        await add_channel(connection, caller.place)
        await rules.set_locked(connection, caller.place.channel, locked)


async def set_switch(caller: Caller, switch: rules.Switch, is_on: bool) -> None:
    caller.require_teacher()
    async with caller.services.models.transaction() as connection:
        await add_channel(connection, caller.place)
        await rules.set_switch(connection, caller.place.channel, switch, is_on)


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
