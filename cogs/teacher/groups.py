"""/teacher groups: a channel's threads side by side, and a fair contest between their models."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from bot.core import Caller, with_channel
from bot.core.contest import Entry, enter, rank_of
from bot.errors import UserError
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.store import sources
from bot.store.models import Channel
from bot.store.sources import Place
from bot.ui import Card, Pen, plural

MOST_GROUPS, _LONGEST_TEXT = 20, 2_000
_HOW_TO_SHOW = (
    "{} left out, as you or I cannot see inside. To add a private thread, join it and mention me "
    "there."
)


@dataclass(frozen=True)
class Group:
    name: str
    titles: dict[int, str]  # by source
    tokens: int
    sample: str
    entry: Entry | None = None


@dataclass(frozen=True)
class Groups:
    groups: list[Group]  # in a contest, the least surprised first
    allowance: int | None  # None if there is no contest
    older: int
    hidden: int


async def compare_groups(
    caller: Caller,
    text: str,
    allowance: int,
    name_if_visible: Callable[[str], Awaitable[str | None]],
) -> Groups:
    caller.require_teacher()
    if len(text) > _LONGEST_TEXT:
        raise UserError(
            f"That text has {len(text):,} characters, and the limit is {_LONGEST_TEXT:,}."
        )
    threads = await sources.trained_threads(
        caller.services.models.reader, caller.place.home.channel
    )
    if not threads:
        raise UserError("No thread here has been trained. Give each group one.")
    named = [(thread, name) for thread in threads if (name := await name_if_visible(thread))]
    hidden, text = len(threads) - len(named), text.strip()
    if not named:
        raise UserError(_HOW_TO_SHOW.format(plural(hidden, "trained thread")))
    groups = [
        await with_channel(
            replace(caller, place=Place(thread)), partial(_group, name, text, allowance)
        )
        for thread, name in named[-MOST_GROUPS:]
    ]
    groups.sort(key=lambda group: group.entry.standing if group.entry else (True, math.inf))
    return Groups(groups, allowance if text else None, len(named) - len(groups), hidden)


def _group(name: str, text: str, allowance: int, channel: Channel) -> Group:
    model = channel.model
    if not model.sources:  # emptied a moment ago
        return Group(name, {}, 0, "")
    titles = {source.id: source.title for source in model.sources}
    size = sum(len(source.stream.tokens) for source in model.sources)
    sample = generate_run(model, Options(strategy="short"), Random()).text
    own = {row.id for row in channel.rows if row.is_personal}
    entry = enter([s for s in model.sources if s.id in own], allowance, text) if text else None
    return Group(name, titles, size, sample, entry)


def groups_card(pen: Pen, found: Groups) -> Card:
    lines, groups = [], found.groups
    room = min(150, 1_000 // len(groups))
    for group in groups:
        titles = pen.text(", ".join(group.titles.values()), room // 2)
        sizes = f"{plural(group.tokens, 'token')} from {titles}"
        lines += [_heading(pen, group, found), pen.small(sizes)]
        lines.append(pen.quote(pen.text(group.sample, room)))
    if found.older:
        lines.append(f"{plural(found.older, 'older thread')} left out.")
    if found.hidden:
        lines.append(_HOW_TO_SHOW.format(plural(found.hidden, "trained thread")))
    how = "Add a text that no group has seen, to rank them."
    if found.allowance:
        how = (
            f"Only a group's first {plural(found.allowance, 'word')} of its own count. The lowest "
            "surprise guessed the text best."
        )
    shown = frozenset(source for group in groups for source in group.titles)
    return Card("Groups", [*lines, pen.small(how)], sources=shown)


def _heading(pen: Pen, group: Group, found: Groups) -> str:
    name, entry = pen.bold(pen.text(group.name, 30)), group.entry
    if not found.allowance:
        return name
    if entry is None:
        return f"{name} · not ranked: no words of its own"
    if entry.has_the_secret:
        return f"{name} · 🚩 not ranked: it has the test text"
    rank = rank_of(entry, [each.entry for each in found.groups if each.entry])
    return f"{pen.fixed(str(rank))} {name} · surprise {entry.surprise:.2f}"
