"""Finding the source, or the model, that a request is about."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from bot.core.caller import Caller
from bot.core.rounds import keep_the_secret
from bot.errors import UntrainedError, UserError, shorten
from bot.ngram import Model
from bot.store.models import Channel
from bot.store.sources import SourceRow

T = TypeVar("T")


class AmbiguousSourceError(UserError):
    """A front end can ask which of `rows` was meant."""

    def __init__(self, typed: str, rows: list[SourceRow]) -> None:
        owners = (f"#{row.id} from user {row.owner}" if row.owner else f"#{row.id}" for row in rows)
        listed = shorten(", ".join(owners), 500)
        super().__init__(f"“{shorten(typed)}” could be {listed}. Which one? Give its number.")
        self.rows = rows


async def with_model(
    caller: Caller, source: str, job: Callable[..., T], *arguments: Any, quick: bool = False
) -> T:
    """Run job(model, *arguments) on the channel's model, or on that of one source alone."""
    await keep_the_secret(caller)
    return await with_channel(caller, lambda here: job(model_in(here, source), *arguments), quick)


async def with_channel(caller: Caller, job: Callable[[Channel], T], quick: bool = False) -> T:
    def run() -> T:
        with caller.services.channels.open(caller.place.channel) as channel:
            return job(channel)

    quick = quick and not caller.services.channels.is_huge(caller.place.channel)
    return await caller.services.workers.for_user(caller.user, run, quick=quick)


def model_in(channel: Channel, source: str) -> Model:
    if not channel.sources:
        raise UntrainedError
    if source:
        row = find_source(channel.rows, source)
        if not row.text:
            raise UserError(f"“{row.title}” only adjusts other sources. Pick one with text.")
        if not row.weight:
            raise UserError(f"A teacher has switched source #{row.id} off. Pick another.")
        return channel.only([row.id])
    if not channel.model.sources:
        raise UserError("Every source here has weight 0. Raise one with /teacher weight.")
    return channel.model


def pinned(model: Model, source: str) -> str:
    """The source by its number, which a later one with the same title cannot take over."""
    return source and str(model.sources[0].id)


def find_source(rows: list[SourceRow], typed: str) -> SourceRow:
    """By number, by title or by whole words of a title."""
    wanted = _simplified(typed)
    number = wanted.lstrip("#")
    matches = [row for row in rows if str(row.id) == number]
    matches = matches or [row for row in rows if _simplified(row.title) == wanted]
    if wanted and not matches and not number.isdigit():  # an old number must not match a title
        words = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
        matches = [row for row in rows if words.search(_simplified(row.title))]
    if len(matches) > 1:
        raise AmbiguousSourceError(typed, matches)
    if not matches:
        raise UserError(f"No source here is called “{shorten(typed)}”. /model sources lists them.")
    return matches[0]


def _simplified(title: str) -> str:
    return " ".join(title.casefold().replace("-", " ").replace("_", " ").split())
