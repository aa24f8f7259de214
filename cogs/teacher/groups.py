"""/teacher groups: a channel's threads side by side, and a fair contest between their models."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from bot.core import Caller, with_channel
from bot.core.scoring import score_text
from bot.errors import UserError
from bot.ngram.provenance import longest_copy
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.steering.typed import typed_tokens
from bot.store import sources
from bot.store.models import Channel
from bot.store.sources import Place
from bot.ui import Card, Pen, plural

MOST_GROUPS, _LONGEST_TEXT = 20, 2_000
_TELLING_COPY = 10  # tokens in a row, which no text shares with another by luck


@dataclass(frozen=True)
class Group:
    name: str
    titles: dict[int, str]  # by source
    tokens: int
    sample: str
    surprise: float | None = None
    copied: int = 0  # the test text's longest stretch in its sources, if too long to be luck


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
        caller.services.models.reader, caller.place.home.channel
    )
    named = [(thread, name) for thread in threads if (name := await name_if_visible(thread))]
    if not named:
        raise UserError("No thread that you can see here has been trained. Give each group one.")
    groups = [
        await with_channel(
            replace(caller, place=Place(thread)), partial(_group, name, text.strip())
        )
        for thread, name in named[-MOST_GROUPS:]
    ]
    groups.sort(key=lambda group: (bool(group.copied), group.surprise or math.inf))
    return Groups(groups, len(named) - len(groups))


def _group(name: str, text: str, channel: Channel) -> Group:
    model = channel.model
    if not model.sources:  # emptied a moment ago
        return Group(name, {}, 0, "")
    titles = {source.id: source.title for source in model.sources}
    size = sum(len(source.stream.tokens) for source in model.sources)
    group = Group(name, titles, size, generate_run(model, Options(strategy="short"), Random()).text)
    if not text:
        return group
    tokens = typed_tokens(model, text)
    found = longest_copy(model, tokens)
    is_too_long_for_luck = found and found.length >= min(_TELLING_COPY, len(tokens) - 1)
    copied = found.length if found and is_too_long_for_luck else 0
    return replace(group, surprise=score_text(model, text).surprise[3], copied=copied)


def groups_card(pen: Pen, found: Groups) -> Card:
    lines, groups = [], found.groups
    ranked = [round(g.surprise, 2) for g in groups if g.surprise is not None and not g.copied]
    room = min(150, 1_100 // len(groups))
    for group in groups:
        heading = pen.bold(pen.text(group.name, 30))
        if group.copied:
            heading += f" · 🚩 not ranked: it has {group.copied} tokens in a row of the test text"
        elif group.surprise is not None:
            rank = 1 + ranked.index(round(group.surprise, 2))
            heading = f"{pen.fixed(str(rank))} {heading} · surprise {group.surprise:.2f}"
        titles = pen.text(", ".join(group.titles.values()), room // 2)
        sizes = f"{plural(group.tokens, 'token')} from {titles}"
        lines += [heading, pen.small(sizes), pen.quote(pen.text(group.sample, room))]
    if found.left_out:
        lines.append(f"{plural(found.left_out, 'older thread')} left out.")
    if ranked:
        lines.append(
            pen.small("Surprise is in bits a character. The lowest guessed the text best.")
        )
    elif not any(group.copied for group in groups):
        lines.append(pen.small("Add a text that no group has seen, to rank them."))
    shown = frozenset(source for group in groups for source in group.titles)
    return Card("Groups", lines, sources=shown)
