"""Adding sources to a channel: all of them or, if anything is wrong, none."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.core import SMALLEST_SOURCE_BYTES, Caller, check_storage
from bot.core.counting import Material, count_in_full, count_material
from bot.errors import UserError
from bot.sources.catalogue import catalogue
from bot.sources.documents import is_plain_text
from bot.store import sources, texts
from bot.store.database import Connection
from bot.store.rules import read_rules
from bot.store.sources import Place, SourceKind, SourceRow
from bot.store.texts import PackedText, StoredText

# A few milliseconds of counting. More would hold the GIL for too long, and goes to a process.
SMALL_BYTES = 30_000


@dataclass(frozen=True)
class Added:
    title: str
    text: StoredText
    source: int | None  # None if the channel had it already
    twin: SourceRow | None  # and then, as this source


Rule = Callable[[Connection, list[Added]], Awaitable[None]]


async def corpus_materials(caller: Caller, name: str) -> list[Material]:
    library = caller.services.library
    return [
        Material(
            SourceKind.CORPUS,
            corpus.title,
            await library.read(corpus, caller.progress),
            library.path(corpus).name,
        )
        for corpus in await library.find(name)
    ]


async def check_unlocked(caller: Caller, connection: Connection | None = None) -> None:
    if caller.is_teacher:
        return
    if (await read_rules(connection or caller.services.models.reader, caller.place)).locked:
        raise UserError("This model is locked: only a teacher can add or remove sources.")


async def check_no_lesson(connection: Connection, place: Place) -> None:
    """A lesson puts its channel back as it was, which would lose any change made meanwhile."""
    if (await read_rules(connection, place)).in_lesson:
        raise UserError("A lesson is using that model. A teacher can finish it with /lesson end.")


async def check_may_add(caller: Caller, connection: Connection | None = None) -> None:
    await check_no_lesson(connection or caller.services.models.reader, caller.place)
    await check_unlocked(caller, connection)


async def add_sources(
    caller: Caller, materials: Sequence[Material], rule: Rule | None = None
) -> list[Added]:
    """A `rule` takes the place of the channel's lock. It runs last, and an error undoes it all."""
    if not materials:
        raise UserError("There is nothing to train on. Give some text, a file or a corpus.")
    services = caller.services
    # One at a time for each person, which /forget-me relies on.
    async with services.workers.turn("training", caller.user):
        if rule is None:
            await check_may_add(caller)
        if services.forgotten_at.get(caller.user or 0, 0) > caller.started:
            raise UserError("You asked to be forgotten after sending this, so it was not saved.")
        if len(materials) == 1 and len(materials[0].data) <= SMALL_BYTES:
            return await _count_and_save(caller, materials, rule)
        # Thirty students may pick one book at once. The first counts it, and the rest find it.
        prints = await asyncio.to_thread(lambda: [each.fingerprint for each in materials])
        async with services.workers.turn("counting", *prints):
            return await _count_and_save(caller, materials, rule)


async def count(caller: Caller, material: Material, in_full: bool = False) -> PackedText:
    workers = caller.services.workers
    caller.progress(f"Reading and counting {material.title}…")
    is_plain = not material.file_name or is_plain_text(material.file_name, material.data)
    try:
        if len(material.data) <= SMALL_BYTES and not material.file_name:
            return await workers.for_user(caller.user, count_material, material, quick=True)
        if is_plain and (caller.user is None or len(material.data) <= SMALL_BYTES):
            # The terminal serves nobody else.
            return await workers.slow(count_in_full if in_full else count_material, material)
        return await workers.isolated(count_in_full, material)
    except UserError as error:
        raise UserError(
            f"{material.title}: {error}" if material.file_name else str(error)
        ) from None


async def _count_and_save(
    caller: Caller, materials: Sequence[Material], rule: Rule | None
) -> list[Added]:
    """Each text but the last is written while the next is counted. No channel sees any of them
    until `_attach`, and if that is never reached they are deleted."""
    database, settings = caller.services.models, caller.services.settings
    ready: list[tuple[Material, PackedText | None]] = []
    writing: list[asyncio.Task[None]] = []
    try:
        for material in materials:
            packed = None
            if not await texts.find_text(database.reader, material.fingerprint):
                packed = await count(caller, material, in_full=material is not materials[-1])
                if material.kind == SourceKind.FILE:  # refuse before a long write, not after it
                    size = packed.size
                    await check_storage(database.reader, settings, caller.place, caller.user, size)
                if material is not materials[-1]:
                    writing.append(asyncio.create_task(_write_ahead(caller, material, packed)))
            ready.append((material, packed))
        caller.progress("Saving the rows…")
        await asyncio.gather(*writing)
        return await _attach(caller, ready, rule)
    except BaseException:
        if writing:
            await asyncio.gather(*writing, return_exceptions=True)
            async with database.transaction() as connection:
                await texts.drop_unused_texts(connection)
        raise


async def _attach(
    caller: Caller, ready: list[tuple[Material, PackedText | None]], rule: Rule | None
) -> list[Added]:
    services = caller.services
    async with services.models.transaction() as connection:
        await sources.add_channel(connection, caller.place)
        added = [await _save(caller, connection, *each) for each in ready]
        await (rule(connection, added) if rule else check_may_add(caller, connection))
        if any(material.kind != SourceKind.CORPUS for material, _ in ready):
            await check_storage(connection, services.settings, caller.place, caller.user)
        if any(each.source is None for each in added):
            await texts.drop_unused_texts(connection)
    return added


async def _write_ahead(caller: Caller, material: Material, packed: PackedText) -> None:
    async with caller.services.models.transaction() as connection:
        await _stored(caller, connection, material, packed)


async def _save(
    caller: Caller, connection: Connection, material: Material, packed: PackedText | None
) -> Added:
    channel = caller.place.channel
    text = await _stored(caller, connection, material, packed)
    charge = 0 if material.kind == SourceKind.CORPUS else max(text.size, SMALLEST_SOURCE_BYTES)
    # A host's own corpus may have been edited, but the library's have not.
    is_listed = material.title in (each.title for each in catalogue().values())
    corpus = material.title if material.kind == SourceKind.CORPUS and is_listed else None
    if material.kind != SourceKind.TYPED and (
        twin := await sources.find_twin(connection, channel, text, corpus)
    ):
        if caller.user not in (None, twin.owner):
            assert caller.user
            await sources.add_claim(
                connection, twin.id, caller.user, material.kind, material.title, charge
            )
        if caller.is_teacher:
            await sources.mark_as_teachers(connection, twin.id)
        return Added(material.title, text, None, twin)
    source = await sources.add_source(
        connection, channel, material.kind, material.title, caller.user, text, charge
    )
    if caller.is_teacher:
        await sources.mark_as_teachers(connection, source)
    return Added(material.title, text, source, None)


async def _stored(
    caller: Caller, connection: Connection, material: Material, packed: PackedText | None
) -> StoredText:
    if text := await texts.find_text(connection, material.fingerprint):
        return text
    # With nothing packed, the stored text was removed a moment ago by its last user.
    packed = packed or await count(caller, material)
    return await texts.insert_text(connection, material.fingerprint, packed)
