"""Training, and the report on what was learnt."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.ngram.generate import Walk
from bot.ngram.index import Index
from bot.ngram.model import Model, Source
from bot.ngram.options import Options
from bot.ngram.tokens import is_word
from bot.usecases.adding import SMALL_BYTES, Added, add_sources
from bot.usecases.caller import Caller
from bot.usecases.counting import Material

_PAPER_TOKENS = 40


@dataclass(frozen=True)
class Training:
    added: list[Added]
    new_words: int = 0
    rows: tuple[int, ...] = (0, 0)  # bigram and trigram, without <s>, as on paper
    sample: str = ""
    paper: Index | None = None  # a text short enough to show whole
    channel_sources: int = 0
    channel_tokens: int = 0


async def train(caller: Caller, materials: Sequence[Material]) -> Training:
    added = await add_sources(caller, materials)
    new_ids = {each.source for each in added}
    channel = await caller.services.shelf.channel(caller.place)
    new, old = list[Source](), list[Index]()
    for row in channel.sources:
        if row.text and row.id in new_ids:
            new.append(Source(row.title, channel.indexes[row.text]))
        elif row.text:
            old.append(channel.indexes[row.text])
    if not new:
        return Training(added)

    def describe() -> Training:
        words = set[str]().union(*(source.counted.words for source in new))
        for index in old:
            if not words:
                break
            words -= index.numbers.keys() & words
        is_short = len(new) == 1 and len(new[0].counted.tokens) <= _PAPER_TOKENS
        return Training(
            added,
            new_words=sum(map(is_word, words)),
            rows=tuple(sum(source.counted.paper_rows[order] for source in new) for order in (2, 3)),
            sample=Walk(Model(new), Options(), Random()).run().text,
            paper=new[0].counted if is_short else None,
            channel_sources=len(channel.sources),
            channel_tokens=sum(row.tokens for row in channel.sources),
        )

    is_small = sum(each.text.size for each in added) <= SMALL_BYTES
    return await (caller.services.workers.quick if is_small else caller.think)(describe)
