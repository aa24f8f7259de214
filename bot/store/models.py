"""A channel's model, served from its rows in SQLite. All of this runs on a worker thread."""

from array import array
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

from msgspec.json import decode

from bot.ngram import Adjustment, Model, Ngram, Source, Stream
from bot.runtime.cache import sized_cache
from bot.store.database import Database
from bot.store.sources import SourceRow

_MOST_OF_THE_CACHE = 1.9  # times a model's room, which is half of the cache
_REVISION = "SELECT max(revision) FROM channels WHERE id = ?"
_TEXT = "SELECT 1 FROM texts WHERE id = ?"
_BUCKETS = [
    "SELECT text, next FROM unigram_buckets WHERE text IN ({})",
    "SELECT text, next FROM bigram_buckets WHERE text IN ({}) AND word1 = ?",
    "SELECT text, next FROM trigram_buckets WHERE text IN ({}) AND word1 = ? AND word2 = ?",
]


class MadeFrom(NamedTuple):
    """The cache's key for something that outlasts changes to a channel, but not its text."""

    text: int
    what: str


class StoredModel(Model):
    """Use it only inside `Database.snapshot`, so that no removal can pull rows from under it."""

    def __init__(
        self, channel: "Channel", sources: Iterable[Source], adjustments: Iterable[Adjustment] = ()
    ) -> None:
        super().__init__(sources, adjustments, channel.room)
        self._read = channel.database.read
        self._texts = channel.texts
        self._bits: dict[int | None, list[int]] = {}  # typed twice, one text is two sources
        for bit, source in self._by_bit.items():
            self._bits.setdefault(self._texts[source.id], []).append(bit)
        self._queries = [sql.format(",".join(map(str, self._bits))) for sql in _BUCKETS]

    def followers(self, context: Ngram) -> list[tuple[int, dict[str, int]]]:
        if len(context) >= len(_BUCKETS):
            return super().followers(context)
        buckets = self._read(self._queries[len(context)], *context)
        return [(bit, decode(counts)) for text, counts in buckets for bit in self._bits[text]]

    def body(self, source: int) -> str:
        sql = "SELECT body FROM text_bodies WHERE text = ?"
        return "".join(body for (body,) in self._read(sql, self._texts.get(source)))


@dataclass
class Channel:
    database: Database
    room: float  # for its model's cache
    revision: int
    rows: list[SourceRow]
    sources: list[Source]  # those with text, whatever their weight
    adjustments: list[Adjustment]

    @cached_property
    def model(self) -> Model:
        return StoredModel(self, self.sources, self.adjustments)

    @cached_property
    def texts(self) -> dict[int, int | None]:
        return {row.id: row.text for row in self.rows}

    def only(self, numbers: Collection[int | None]) -> Model:
        """Some sources alone, without weights or rewards."""
        chosen = [source.once() for source in self.sources if source.id in numbers]
        if chosen == self.model.sources and not self.adjustments:
            return self.model  # which has its rows cached
        return StoredModel(self, chosen)

    @cached_property
    def stream_bytes(self) -> int:
        """A stream that channels share is counted for each, which errs on the safe side."""
        return sum(2_000 + source.stream.nbytes for source in self.sources)

    @property
    def nbytes(self) -> int:
        """Never reported as more than the cache can hold, which would refuse to keep it.

        So a huge channel stays in memory, and pushes out the others.
        """
        size = 2_000 + self.stream_bytes + self.model.cache.current_size()
        return min(size, int(_MOST_OF_THE_CACHE * self.room))


class Channels:
    """Those that are in memory. The database says whether one is still current."""

    def __init__(self, database: Database, limit: float) -> None:
        self._database, self._room = database, limit / 2
        self.cache = sized_cache(limit)
        self._streams: WeakValueDictionary[int, Stream] = WeakValueDictionary()

    @contextmanager
    def open(self, name: str) -> Iterator[Channel]:
        with self._database.snapshot():
            [(revision,)] = self._database.read(_REVISION, name)
            channel = self.cache.get(name)
            if channel is None or channel.revision != revision:
                channel = self._load(name, revision)
            try:
                yield channel
            finally:
                self.cache[name] = channel  # which weighs it again

    def is_huge(self, name: str) -> bool:
        """In a huge channel even one row may take seconds to add up, so no job there is quick."""
        return bool((channel := self.cache.get(name)) and channel.stream_bytes > 15e6)

    def keep(self, key: MadeFrom, made: object) -> None:
        with suppress(OverflowError):
            self.cache[key] = made
        with self._database.snapshot():
            if not self._database.read(_TEXT, key.text):  # it was removed while this was made
                self.cache.pop(key, None)

    def drop_removed(self) -> None:
        """Let go of every model that has changed, and of what was made from a removed text."""
        with self._database.snapshot():
            for key, kept in self.cache.copy().items():
                if isinstance(key, MadeFrom):
                    is_current = bool(self._database.read(_TEXT, key.text))
                else:
                    is_current = self._database.read(_REVISION, key) == [(kept.revision,)]
                if not is_current:
                    self.cache.pop(key, None)

    def _load(self, name: str, revision: int) -> Channel:
        # As JSON, because each row that SQLite hands over is a wait for the GIL.
        [(listed, adjusted)] = self._database.read(
            f"""SELECT (SELECT json_group_array(json_array({", ".join(SourceRow._fields)}))
                FROM sources WHERE channel = ?1),
            (SELECT json_group_array(json_array(title, change * weight, word1, word2, word3))
                FROM sources s JOIN adjustments ON source = s.id WHERE channel = ?1 AND weight)""",
            name,
        )
        rows = sorted(decode(listed, type=list[SourceRow]))
        sources = [Source(r.title, self._stream(r.text), r.weight, r.id) for r in rows if r.text]
        adjustments = [
            Adjustment(title, tuple(filter(None, words)), change)
            for title, change, *words in decode(adjusted)
        ]
        return Channel(self._database, self._room, revision, rows, sources, adjustments)

    def _stream(self, text: int) -> Stream:
        if stream := self._streams.get(text):
            return stream
        [(_, lines, spellings, votes, tokens, positions, openings)] = self._database.read(
            "SELECT * FROM streams WHERE text = ?", text
        )
        stream = self._streams[text] = Stream(
            words=lines.split("\n"),
            spellings=decode(spellings),
            votes=memoryview(votes).cast("i"),
            tokens=array("I" if len(tokens) == len(positions) else "H", tokens),
            positions=memoryview(positions).cast("i"),
            opening_positions=memoryview(openings).cast("i"),
        )
        return stream
