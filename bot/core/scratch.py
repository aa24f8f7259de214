"""Models of the bundled texts, which belong to no channel."""

import asyncio
from functools import lru_cache

from bot.core import Caller
from bot.core.adding import corpus_materials
from bot.ngram import Model, Source
from bot.ngram.counting import stream_of


async def scratch_model(caller: Caller, name: str) -> Model:
    [material] = await corpus_materials(caller, name)
    return await asyncio.to_thread(_model_of, material.title, material.data)


@lru_cache(4)
def _model_of(title: str, data: bytes) -> Model:
    return Model([Source(title, stream_of(data.decode()))], room=1e6)
