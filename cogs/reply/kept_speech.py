"""What each source's people say, which is worked out once for a text and then kept."""

import asyncio

from bot.core import Caller
from bot.core.sources import list_sources
from bot.ngram import Model, Stream
from bot.store.models import Channel, MadeFrom
from bot.store.sources import SourceRow
from cogs.reply.speech import speech_of

Speech = list[Stream]  # empty if the text has no room for a blank
_ROOM = 15e6  # for the rows of a channel's speech


async def speech_by_source(caller: Caller) -> dict[int, Speech]:
    rows = [row for row in await list_sources(caller) if row.text and row.weight]
    return {row.id: await _speech(caller, row) for row in rows}


def speech_model(channel: Channel, speech: dict[int, Speech]) -> Model:
    whole = channel.model

    def summed() -> Model:
        spoken = (
            s._replace(stream=stream) for s in whole.sources for stream in speech.get(s.id, ())
        )
        return Model(spoken, room=_ROOM)

    return whole.cached(frozenset(speech), summed)


async def _speech(caller: Caller, row: SourceRow) -> Speech:
    assert row.text
    services, key = caller.services, MadeFrom(row.text, "speech")
    kept: Speech | None = services.channels.cache.get(key)
    if kept is not None:
        return kept
    # Each server works on one text at a time, on a thread of its own, so none waits for another.
    server = caller.place.server or caller.place.channel
    async with services.workers.turn("speech in", server), services.workers.turn(key):
        return await asyncio.to_thread(_work_out, caller, row.id, key)


def _work_out(caller: Caller, number: int, key: MadeFrom) -> Speech:
    channels = caller.services.channels
    speech: Speech | None = channels.cache.get(key)  # whoever went first may have done it
    if speech is not None:
        return speech
    with channels.open(caller.place.channel) as channel:
        streams = {source.id: source.stream for source in channel.sources}
        if number not in streams:  # removed a moment ago
            return []
        stream = speech_of(channel.model.body(number), streams[number])
    speech = [stream] if stream else []
    channels.keep(key, speech)
    return speech
