"""/teacher groups: a channel's threads side by side, and a fair contest between their models."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from bot.errors import UserError
from bot.ngram.provenance import longest_copy
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.steering.typed import typed_tokens
from bot.store import sources
from bot.store.models import Channel
from bot.store.sources import Place
from bot.usecases.common import Caller, with_channel
from bot.usecases.quiz import class_of
from bot.usecases.score import score_text

MOST_GROUPS, _LONGEST_TEXT = 20, 2_000
_TELLING_COPY = 10  # tokens in a row, which no text shares with another by luck


@dataclass(frozen=True)
class Group:
    name: str
    titles: list[str]
    tokens: int
    sample: str
    surprise: float | None
    copied: int  # the test text's longest stretch in its sources, if that is too long to be luck


@dataclass(frozen=True)
class Groups:
    groups: list[Group]  # with a test text, the least surprised first
    left_out: int


async def compare_groups(
    caller: Caller, text: str, name_if_visible: Callable[[str], Awaitable[str | None]]
) -> Groups:
    caller.require_teacher()
    if len(text) > _LONGEST_TEXT:
        raise UserError(
            f"That text has {len(text):,} characters, and the limit is {_LONGEST_TEXT:,}."
        )
    threads = await sources.trained_threads(
        caller.services.models.reader, class_of(caller.place).channel
    )
    named = [(thread, name) for thread in threads if (name := await name_if_visible(thread))]
    if not named:
        raise UserError("No thread that you can see here has been trained. Give each group one.")
    groups = [
        await with_channel(
            replace(caller, place=Place(thread)), partial(_group, caller, name, text.strip())
        )
        for thread, name in named[-MOST_GROUPS:]
    ]
    groups.sort(key=lambda group: (bool(group.copied), group.surprise or math.inf))
    return Groups(groups, len(named) - len(groups))


def _group(caller: Caller, name: str, text: str, channel: Channel) -> Group:
    model = channel.model
    caller.sources_read.update(source.id for source in model.sources)
    titles, size = (
        [s.title for s in model.sources],
        sum(len(s.stream.tokens) for s in model.sources),
    )
    if not titles:  # emptied a moment ago
        return Group(name, [], 0, "", None, 0)
    sample = generate_run(model, Options(strategy="short"), Random()).text
    if not text:
        return Group(name, titles, size, sample, None, 0)
    tokens = typed_tokens(model, text)
    found = longest_copy(model, tokens)
    is_copied = found and found.length >= min(_TELLING_COPY, len(tokens) - 1)
    surprise = score_text(model, text).surprise[3]
    return Group(name, titles, size, sample, surprise, found.length if found and is_copied else 0)
