"""Models of the bundled texts, which belong to no channel."""

import asyncio
from functools import cache

from bot.ngram import Model, Source
from bot.ngram.counting import stream_of
from bot.sources.catalogue import FOLDER, catalogue


async def scratch_model(*names: str) -> Model:
    return await asyncio.to_thread(_model_of, names)


@cache
def _model_of(names: tuple[str, ...]) -> Model:
    corpora = [catalogue()[name] for name in names]
    texts = {each.title: (FOLDER / each.file).read_text("utf-8") for each in corpora}
    return Model([Source(title, stream_of(text)) for title, text in texts.items()], room=1e6)
