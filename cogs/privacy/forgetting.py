"""Deleting people's data: on request, with its channel, or when its time is up."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.core import DAY, Caller, Services
from bot.core.removing import take_down, withdraw
from bot.errors import DamageError, StorageError, UserError
from bot.store import cards, erasure, records, sources, texts
from bot.store.database import Connection, Database
from bot.store.erasure import Activity
from bot.store.marks import erase_old_quizzes
from bot.store.responses import erase_old_responses
from bot.store.sources import SourceRow
from bot.store.wipe import NotWipedError, wipe


@dataclass(frozen=True)
class Belongings:
    going: list[SourceRow]
    staying: list[SourceRow]  # a corpus, rewards, or a file that somebody else sent too
    activity: Activity


@dataclass(frozen=True)
class Forgotten:
    sources: int
    channels: int
    is_sharded: bool  # other processes have databases of their own
    taken_down: list[int]


async def belongings(caller: Caller, user: int) -> Belongings:
    """What `forget` would take."""
    services, activity = caller.services, Activity(0, 0, 0, 0)
    theirs, claimed = await _sources_to_withdraw(services.models.reader, user)
    going = [row for row in theirs if row.id not in claimed]
    staying = [r for r in await sources.sources_of(services.models.reader, user) if r not in going]
    with suppress(DamageError):  # their sources can still go
        activity = await erasure.activity_of(services.activity.reader, user)
    return Belongings(going, staying, activity)


async def forget(caller: Caller, user: int) -> Forgotten:
    """Returns only once the user's words are in neither database file nor their journals."""
    services = caller.services
    services.erasures.admit(("user", caller.user, 5))
    # An upload under way ends first, and then goes.
    async with services.workers.turn("training", user), services.models.transaction() as connection:
        removal = await withdraw(connection, *await _sources_to_withdraw(connection, user))
        await erasure.erase_owner(connection, user)
        # A reply that began before this moment may hold their words, and must not be saved.
        services.forgotten_at[user] = time.perf_counter()
    channels = {row.channel for row in removal.removed}

    caller.progress("Wiping the last traces from the database files…")
    try:
        try:
            await take_down(services, removal.taken_down)
            async with services.activity.transaction() as connection:
                await erasure.erase_activity(connection, user)
        finally:
            await _wipe(services.models)
        await _wipe(services.activity)
    except NotWipedError as error:
        raise _not_confirmed(str(error)) from None
    except StorageError:
        raise _not_confirmed("the host's storage is full, busy or damaged") from None
    is_sharded = 0 < len(services.settings.shard_ids) < services.settings.shard_count
    return Forgotten(len(removal.removed), len(channels), is_sharded, [*removal.taken_down])


def _not_confirmed(cause: str) -> UserError:
    return UserError(
        "What you sent is out of every model, but I cannot yet confirm that it is wiped from the "
        f"database files, because {cause}. Please run /forget-me again in a few minutes."
    )


async def _sources_to_withdraw(
    connection: Connection, user: int
) -> tuple[list[SourceRow], set[int]]:
    """Their own words, and whatever can pass to somebody else who sent it too."""
    rows = await sources.sources_of(connection, user)
    claimed = await sources.claimed(connection, [row.id for row in rows])
    return [row for row in rows if row.is_personal or row.id in claimed], claimed


async def erase_channel(services: Services, channel: str) -> None:
    async with services.models.transaction() as connection:
        await erasure.erase_channel(connection, channel)
    await asyncio.to_thread(services.channels.drop_removed)
    with suppress(DamageError):
        async with services.activity.transaction() as connection:
            await erasure.erase_channel(connection, channel)


async def known_channels(services: Services) -> dict[str, int]:
    channels = await erasure.known_channels(services.models.reader)
    with suppress(DamageError):
        return await erasure.known_channels(services.activity.reader) | channels
    return channels


async def note_membership(services: Services, server: int, is_member: bool, now: float) -> None:
    async with services.models.transaction() as connection:
        if is_member:
            await erasure.unmark_removed(connection, server)
        else:
            await erasure.mark_removed(connection, server, now)


async def sweep(services: Services, now: float, is_member: Callable[[int], bool]) -> None:
    """Delete what has expired. It also finds the servers that left while the bot was off."""
    settings = services.settings
    channels = await known_channels(services)
    removed = await erasure.removed_servers(services.models.reader)
    for server in {*channels.values(), *removed}:
        if is_member(server) == (server in removed):
            await note_membership(services, server, is_member(server), now)
        elif server in removed and now - removed[server] >= settings.removed_server_days * DAY:
            for channel in (each for each in channels if channels[each] == server):
                await erase_channel(services, channel)
            await note_membership(services, server, True, now)  # nothing is left to wait for
    async with services.models.transaction() as connection:
        await texts.drop_unused_texts(connection)  # left by a crash during a training
    with suppress(DamageError):
        await _sweep_activity(services)
    for database in (services.models, services.activity):
        with suppress(DamageError, NotWipedError):  # the next sweep tries again
            await _wipe(database)


async def _sweep_activity(services: Services) -> None:
    """Besides what is old, a crash or a deleted channel can leave traces of a source."""
    models, held = services.models.reader, await records.sources_held(services.activity.reader)
    gone = await sources.missing_sources(models, held)
    await take_down(services, {source: held[source] for source in gone})
    async with services.activity.transaction() as connection:
        shown = await cards.sources_shown(connection)
        await cards.mark_due(connection, await sources.missing_sources(models, shown))
        oldest = time.time() - services.settings.explanation_days * DAY
        await erasure.erase_old_records(connection, oldest)
        await erase_old_responses(connection, oldest)
        await erase_old_quizzes(connection, time.time() - services.settings.marks_days * DAY)


async def _wipe(database: Database) -> None:
    """When a class asks at once, the first wipe leaves the rest nothing to do."""
    async with database.write_access() as connection:
        if await erasure.is_wipe_due(connection):
            await asyncio.to_thread(wipe, database.path)
