"""Training, and the report on what was learnt."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.core import Caller, check_size, with_channel
from bot.core.adding import SMALL_BYTES, Added, add_sources, check_may_add, corpus_materials
from bot.core.counting import Material
from bot.errors import shorten
from bot.ngram import Model
from bot.ngram.tables import Tables
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.store.models import Channel
from bot.text import is_word

_PAPER_TOKENS = 40
_SAMPLES = 3
_SLOW_BYTES = 100_000


class Upload(NamedTuple):
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True)
class Training:
    added: list[Added]
    new_words: int = 0
    rows: tuple[int, ...] = (0, 0)  # bigram and trigram, without <s>, as on paper
    sample: str = ""
    paper: Sequence[str] = ()  # the tokens of a text short enough to show whole
    channel_sources: int = 0
    channel_tokens: int = 0


async def train(
    caller: Caller,
    materials: Sequence[Material],
    corpora: Sequence[str] = (),
    uploads: Sequence[Upload] = (),
    on_slow: Callable[[], Awaitable[None]] | None = None,
) -> Training:
    services, size = caller.services, sum(upload.size for upload in uploads)
    await check_may_add(caller)
    name = shorten(uploads[0].name, 60) if len(uploads) == 1 else "That set of files"
    check_size(name, size, services.settings.upload_mb)
    books = [c for each in corpora for c in await services.library.find(each) if c.gutenberg]
    if on_slow and (books or size > _SLOW_BYTES):
        caller.progress("Reading…")
        await on_slow()
    # One person's uploads are in memory one at a time.
    async with services.workers.turn("uploading", caller.user):
        materials = [*materials, *[m for c in corpora for m in await corpus_materials(caller, c)]]
        for upload in uploads:
            caller.progress(f"Fetching {shorten(upload.name, 60)}…")
            materials.append(Material.file(upload.name, await upload.fetch()))
        added = await add_sources(caller, materials)
    is_small = sum(each.text.size for each in added) <= SMALL_BYTES
    return await with_channel(caller, lambda channel: _describe(channel, added), quick=is_small)


def _describe(channel: Channel, added: list[Added]) -> Training:
    numbers = {each.source for each in added}
    new = channel.only(numbers)
    if not new.sources:
        return Training(added)
    tables, first = Tables(new), new.sources[0].stream
    words = set(filter(is_word, tables.words))
    for _, old, _, number in channel.sources:
        if number not in numbers:
            is_few = len(words) < len(old.words) / 5  # then looking each up is quicker
            words -= set(filter(old.number, words) if is_few else old.words)
    return Training(
        added,
        new_words=len(words),
        rows=tuple(len(tables.without_start(order)) for order in (2, 3)),
        sample=_sample(new),
        paper=first.read() if len(new.sources) == 1 and len(first.tokens) <= _PAPER_TOKENS else (),
        channel_sources=len(channel.rows),
        channel_tokens=sum(row.tokens for row in channel.rows),
    )


def _sample(model: Model) -> str:
    """Of a few short sentences, the one with the fewest commas, which is where sense gets lost."""
    dice = Random()
    runs = [generate_run(model, Options(strategy="short"), dice) for _ in range(_SAMPLES)]
    return min(runs, key=lambda run: sum(not is_word(step.token) for step in run.steps)).text
