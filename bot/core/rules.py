"""A channel's rules, as every request meets them."""

from contextlib import suppress

from bot.core import Caller
from bot.errors import StorageError
from bot.safety.masking import Mask, mask_for
from bot.store import rules
from bot.store.sources import add_channel


async def admit(caller: Caller, found: rules.Rules) -> Mask:
    """Every request from Discord starts here. Returns the mask for its reply."""
    services, settings, place = caller.services, caller.services.settings, caller.place
    services.requests.admit(
        ("user", caller.user, settings.user_per_minute),
        ("channel", place.channel, settings.channel_per_minute),
        ("server", place.server, settings.server_per_minute),
    )
    # Now we know which server's removal should delete it. A reply never waits for a write.
    if found.lacks_server and place.server and not services.models.is_writing:
        with suppress(StorageError):
            async with services.models.transaction() as connection:
                await add_channel(connection, place)
    return mask_for(found.filter)


async def rules_here(caller: Caller) -> rules.Rules:
    return await rules.read_rules(caller.services.models.reader, caller.place)


async def channel_mask(caller: Caller) -> Mask:
    return mask_for((await rules_here(caller)).filter)


async def set_switch(caller: Caller, switch: rules.Switch, is_on: bool) -> None:
    caller.require_teacher()
    async with caller.services.models.transaction() as connection:
        await add_channel(connection, caller.place)
        await rules.set_switch(connection, caller.place.channel, switch, is_on)
