"""Taking sources out of a channel, with everything else that shows their words."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from bot.core import Caller, Services, find_source
from bot.core.adding import check_no_lesson, check_unlocked
from bot.core.rounds import check_not_in_play
from bot.errors import StorageError, UserError
from bot.store import cards, records, sources
from bot.store.database import Connection
from bot.store.sources import SourceRow


@dataclass(frozen=True)
class Removal:
    removed: list[SourceRow]
    passed_on: list[SourceRow]  # somebody else had sent these too, and keeps them
    renamed: list[SourceRow]  # those of them whose title was their first owner's alone
    copies: int = 0  # other channels that have a copy

    @property
    def taken_down(self) -> dict[int, str]:
        """The sources that nothing may show any more, each with its channel."""
        return {row.id: row.channel for row in self.removed + self.renamed}


async def remove(caller: Caller, typed: str) -> Removal:
    return await _remove(caller, lambda rows: [find_source(rows, typed)])


async def undo(caller: Caller, numbers: Collection[int]) -> Removal:
    removal = await _remove(caller, lambda rows: [row for row in rows if row.id in numbers])
    if not removal.removed and not removal.passed_on:
        raise UserError("That has already been removed.")
    return removal


async def reset(caller: Caller) -> Removal:
    caller.require_teacher()
    await check_no_lesson(caller.services.models.reader, caller.place)
    return await _remove(caller, lambda rows: rows)


async def _remove(caller: Caller, choose: Callable[[list[SourceRow]], list[SourceRow]]) -> Removal:
    services = caller.services
    async with services.models.transaction() as connection:
        await check_unlocked(caller, connection)
        chosen = choose(await sources.list_sources(connection, caller.place.channel))
        if not caller.is_teacher and any(row.owner != caller.user for row in chosen):
            raise UserError("Somebody else added that. Only they or a teacher can remove it.")
        numbers = [row.id for row in chosen]
        await check_not_in_play(caller, numbers)
        # A student takes back only their own sending. A teacher takes the text down.
        claimed = set() if caller.is_teacher else await sources.claimed(connection, numbers)
        copies = await sources.count_copies(connection, set(numbers) - claimed)
        removal = await withdraw(connection, chosen, claimed)
    with suppress(StorageError):  # what is left cannot be loaded, and the next sweep deletes it
        await take_down(services, removal.taken_down)
    return Removal(removal.removed, removal.passed_on, removal.renamed, copies)


async def withdraw(
    connection: Connection, rows: list[SourceRow], claimed: Collection[int]
) -> Removal:
    removed = [row for row in rows if row.id not in claimed]
    passed_on = [row for row in rows if row.id in claimed]
    renamed = [row for row in passed_on if await sources.hand_over(connection, row.id) != row.title]
    await sources.remove_sources(connection, [row.id for row in removed])
    for channel in {row.channel for row in removed}:
        await sources.drop_unsupplied_adjustments(connection, channel)
    return Removal(removed, passed_on, renamed)


async def take_down(services: Services, gone: dict[int, str]) -> None:
    """Delete what is kept of these sources, each with its channel, and mark their cards."""
    await asyncio.to_thread(services.channels.drop_removed)
    async with services.activity.transaction() as connection:
        for channel in set(gone.values()):
            numbers = [number for number in gone if gone[number] == channel]
            await records.drop_records_of(connection, channel, numbers)
        await cards.mark_due(connection, gone)
