"""The models that are in memory. The database says whether one is still current."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

from bot.errors import StorageError
from bot.ngram.index import Index
from bot.ngram.model import Adjustment, Model, Source
from bot.store import sources, texts
from bot.store.database import Connection, Database
from bot.store.sources import Place, SourceKind, SourceRow
from bot.usecases.workers import Workers

_SMALL_TEXT_BYTES = 4_000
# Cached forks and short rows, over all channels. Python's garbage collector stops every thread
# while it scans them, which with many more would take a noticeable part of a second.
MOST_SMALL_THINGS = 3_000


@dataclass
class Channel:
    revision: int
    sources: list[SourceRow]
    indexes: dict[int, Index]  # by the id of their text
    model: Model
    fixed_bytes: int
    counted_bytes: int = 0
    counted_things: int = 0


class Shelf:
    def __init__(self, database: Database, workers: Workers, limit_bytes: float) -> None:
        self._database, self._workers, self._limit = database, workers, limit_bytes
        self._channels: dict[str, Channel] = {}  # the one unused for longest comes first
        self._indexes: WeakValueDictionary[int, Index] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.held_bytes = self.held_things = 0

    async def channel(self, place: Place) -> Channel:
        name = place.channel
        revision, server = await sources.read_revision(self._database.reader, name)
        if revision and server is None and place.server:
            # Trained from the terminal: now we know which server's removal should delete it.
            await self._adopt(place)
        async with self._loading.setdefault(name, asyncio.Lock()):
            channel = self._channels.get(name)
            if channel is None or channel.revision != revision:
                channel = await self._load(name, revision, channel)
                self.forget(name)
            self._channels.pop(name, None)
            self._channels[name] = channel
        self._make_room(channel)
        return channel

    async def indexes(
        self, connection: Connection, text_ids: Iterable[int | None]
    ) -> dict[int, Index]:
        """The indexes of these texts, less any that has just been removed."""
        found = {text: self._indexes.get(text) for text in text_ids if text}
        if missing := [text for text, index in found.items() if index is None]:
            for text, packed in (await texts.read_indexes(connection, missing)).items():
                is_small = len(packed.tokens) < _SMALL_TEXT_BYTES and len(missing) < 50
                index = packed.unpack() if is_small else await asyncio.to_thread(packed.unpack)
                found[text] = self._indexes.setdefault(text, index)
        return {text: index for text, index in found.items() if index}

    def forget(self, name: str) -> None:
        if channel := self._channels.pop(name, None):
            self.held_bytes -= channel.counted_bytes
            self.held_things -= channel.counted_things
            channel.model.drop_caches()

    async def _adopt(self, place: Place) -> None:
        if not self._database.is_writing:  # a reply must not wait for it. The next will try again.
            with suppress(StorageError):
                async with self._database.transaction() as connection:
                    await sources.add_channel(connection, place)

    async def _load(self, name: str, revision: int, earlier: Channel | None) -> Channel:
        reader = self._database.reader
        while True:
            rows = await sources.list_sources(reader, name)
            indexes = await self.indexes(reader, (row.text for row in rows))
            adjustments = []
            if any(row.kind == SourceKind.ADJUSTMENT for row in rows):
                adjustments = await sources.list_adjustments(reader, name)
            if all(row.text in indexes for row in rows if row.text):
                break  # otherwise a source was removed between the two reads

        model = Model(
            (Source(row.title, indexes[row.text], row.weight, row.id) for row in rows if row.text),
            (Adjustment(row.title, row.ngram, row.change) for row in adjustments if row.change),
        )
        if earlier:
            await self._workers.quick(model.inherit, earlier.model)
        fixed_bytes = 20_000 + sum(index.memory for index in indexes.values())
        return Channel(revision, rows, indexes, model, fixed_bytes)

    def _make_room(self, current: Channel) -> None:
        """An index that channels share is counted for each, which errs on the safe side."""
        if current.model.cached_bytes > self._limit / 4:
            current.model.drop_caches()
        things = current.model.small_things + 50  # and what the coming reply will add
        self.held_things += things - current.counted_things
        current.counted_things = things
        if self.held_things > MOST_SMALL_THINGS:
            for channel in (each for each in self._channels.values() if each.counted_things):
                channel.model.drop_small_things()
                channel.counted_things = 0
            self.held_things = 0

        size = current.fixed_bytes + current.model.cached_bytes
        self.held_bytes += size - current.counted_bytes
        current.counted_bytes = size
        while self.held_bytes > self._limit and len(self._channels) > 1:
            self.forget(next(iter(self._channels)))
