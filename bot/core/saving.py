"""Keeping what a message's buttons need, for no longer than the words in it may be shown."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.config import MEGABYTE
from bot.core.caller import Caller
from bot.errors import StorageError, UserError
from bot.store import records
from bot.store.records import Record, Stage
from bot.store.sources import missing_sources

T = TypeVar("T")

DAY = 86_400
LARGEST_RECORD = MEGABYTE  # ten sentences of a novel need a twentieth of it


async def save(
    caller: Caller,
    value: object,
    sources: Iterable[int] = (),
    *,
    prompt: str = "",
    typists: Sequence[int] = (),
    stage: Stage | None = None,
) -> int | None:
    """It holds the words of `sources`, and a `prompt` from `typists` or else from the caller.

    If it cannot be kept, there is no number.
    """
    if caller.user is None:
        return None
    services = caller.services
    body = await asyncio.to_thread(records.encode, value)
    typists = list(typists or [caller.user]) if prompt else []
    record = Record(caller.user, typists, sorted(set(sources)), stage, body)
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
    return record


async def load(caller: Caller, number: int, kind: type[T]) -> tuple[T, Record]:
    record = await find_record(caller, number, kind)
    return await asyncio.to_thread(records.decode, record.body, kind), record
