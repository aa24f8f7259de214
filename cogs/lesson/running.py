"""Starting a lesson, turning its pages and ending it. Each is one transaction.

The channel's own sources stay where they are, at weight 0, so no crash can lose them.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import msgspec

from bot.core import Caller
from bot.core.adding import Added
from bot.core.removing import take_down, withdraw
from bot.errors import StorageError, UserError
from bot.store import cards, lessons, responses, sources, votes
from bot.store.database import Connection
from bot.store.lessons import LessonRow
from bot.store.sources import SourceKind, SourceRow
from cogs.lesson.plan import Lesson, Page, Step
from cogs.lesson.preparing import shelved

Texts = list[tuple[Added, int]]  # each with its weight


@dataclass(frozen=True)
class Running:
    lesson: Lesson
    run: int
    page_number: int
    message: int | None

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.page_number]

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.page.step]

    @property
    def is_on_last_page(self) -> bool:
        return self.page_number == len(self.lesson.pages) - 1


async def running_here(caller: Caller, connection: Connection | None = None) -> Running | None:
    reader = connection or caller.services.models.reader
    row = await lessons.read_lesson(reader, caller.place.channel)
    return row and Running(_decoded(row.plan), row.run, row.page, row.message)


async def current(caller: Caller, run: int | None = None) -> Running:
    running = await running_here(caller)
    if running is None or run not in (None, running.run):
        raise UserError("That lesson is not running here. A teacher begins one with /lesson start.")
    return running


@lru_cache(100)
def _decoded(plan: str) -> Lesson:
    return msgspec.json.decode(plan, type=Lesson)


async def start(caller: Caller, lesson: Lesson) -> Running:
    running = Running(lesson, secrets.randbits(48), 0, None)
    opens_transformer = any("/lab transformer" in step.do for step in lesson.steps)
    row = LessonRow(running.run, msgspec.json.encode(lesson).decode(), 0, None, opens_transformer)
    texts = await _texts_of(caller, running.step)
    async with caller.services.activity.transaction() as connection:
        await responses.begin(connection, caller.place)
        await votes.lapse_every_round(connection, caller.place.channel)
    async with caller.services.models.transaction() as connection:
        await sources.add_channel(connection, caller.place)
        await lessons.open_lesson(connection, caller.place.channel, row)
        await _set_model(connection, caller.place.channel, running.step, texts)
    return running


async def turn_to(caller: Caller, running: Running, page_number: int) -> Running:
    turned, channel = replace(running, page_number=page_number), caller.place.channel
    texts = await _texts_of(caller, turned.step)
    async with caller.services.models.transaction() as connection:
        await lessons.set_page(connection, channel, page_number)
        await _set_model(connection, channel, turned.step, texts)
    # A round that was left open would hold back whoever did not vote in it.
    async with caller.services.activity.transaction() as connection:
        await votes.lapse_every_round(connection, channel)
    return turned


async def note_message(caller: Caller, message: int | None) -> None:
    async with caller.services.models.transaction() as connection:
        await lessons.set_message(connection, caller.place.channel, message)


async def end(caller: Caller) -> frozenset[int]:
    """Returns the sources that were taken down."""
    services, channel = caller.services, caller.place.channel
    async with services.models.transaction() as connection:
        rows = await _lessons_sources(connection, channel)
        removal = await withdraw(connection, rows, claimed=())
        await lessons.close_lesson(connection, channel)
    with suppress(StorageError):  # the next sweep deletes what is left
        async with services.activity.transaction() as connection:
            # Nothing is wrong with a card that shows only the library's words.
            await cards.stop_watching(connection, [row.id for row in rows if not row.is_personal])
            await responses.clear(connection, channel)
        await take_down(services, removal.taken_down)
    return frozenset(removal.taken_down)


async def _texts_of(caller: Caller, step: Step) -> Texts:
    weights = (step.model or {}).items()
    return [(each, weight) for name, weight in weights for each in await shelved(caller, name)]


async def _set_model(connection: Connection, channel: str, step: Step, texts: Texts) -> None:
    rows = await _lessons_sources(connection, channel)
    corpora = {row.text: row.id for row in rows if row.kind == SourceKind.CORPUS}
    weights = {row.id: 0 for row in await sources.list_sources(connection, channel)}
    for each, weight in texts:
        source = corpora.get(each.text.id) or await sources.add_source(
            connection, channel, SourceKind.CORPUS, each.title, None, each.text
        )
        weights[source] = weight
    if step.with_class:
        sentences = await lessons.read_sentences(connection, channel)
        weights |= {each.source: 1 for each in sentences if each.team is None}
        weights |= {row.id: 1 for row in rows if row.kind == SourceKind.ADJUSTMENT}
    for source, weight in weights.items():
        await sources.set_weight(connection, source, weight)


async def _lessons_sources(connection: Connection, channel: str) -> list[SourceRow]:
    own = await lessons.sources_set_aside(connection, channel)
    return [row for row in await sources.list_sources(connection, channel) if row.id not in own]
