"""Keeping what a message's buttons need, for no longer than the words in it may be shown."""

import asyncio
import time
from collections.abc import Iterable
from typing import TypeVar

from bot.config import MEGABYTE
from bot.errors import StorageError, UserError
from bot.store import records
from bot.store.records import Record, Stage
from bot.store.sources import missing_sources
from bot.usecases.caller import Caller

T = TypeVar("T")

DAY = 86_400
LARGEST_RECORD = MEGABYTE  # ten sentences of a novel need a twentieth of it


async def save(
    caller: Caller,
    value: object,
    sources: Iterable[int] = (),
    *,
    prompt: str = "",
    stage: Stage | None = None,
) -> int | None:
    """`sources` and `prompt` say whose words it holds. If it cannot be kept, there is no number."""
    if caller.user is None:
        return None
    services = caller.services
    body = await asyncio.to_thread(records.encode, value)
    typists = (caller.typists or [caller.user]) if prompt else []
    record = Record(caller.user, typists, sorted(set(sources) - {0}), stage, body)
    try:
        # Deleting takes this lock too, so it either finds this record or has been seen here.
        async with services.activity.write_access() as connection:
            forgotten = max(services.forgotten_at.get(each, 0) for each in [caller.user, *typists])
            if forgotten > caller.started or len(body) > LARGEST_RECORD:
                return None
            if await missing_sources(services.models.reader, record.sources):
                return None
            room = services.settings.user_saved_mb * MEGABYTE
            return await records.save_record(connection, caller.place, type(value), record, room)
    except StorageError:
        return None


async def find_record(caller: Caller, number: int, kind: type) -> Record:
    services = caller.services
    since = time.time() - services.settings.explanation_days * DAY
    reader = services.activity.reader
    record = await records.read_record(reader, caller.place.channel, number, kind, since)
    # A crash between the two databases' commits can leave a record of text that has gone.
    if record is None or await missing_sources(services.models.reader, record.sources):
        raise UserError(
            "What this button needs has expired or been deleted. Run the command again."
        )
    caller.typists, caller.sources = record.typists, record.sources
    return record


async def load(caller: Caller, number: int, kind: type[T]) -> T:
    record = await find_record(caller, number, kind)
    return await caller.services.workers.quick(records.decode, record.body, kind)
