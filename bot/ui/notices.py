"""Short cards that several features share."""

from bot.core.removing import Removal
from bot.store.cards import Posted
from bot.store.sources import SourceRow
from bot.ui import Card, Pen, plural

_TITLES_LISTED = 10


def removed_card(pen: Pen, removal: Removal) -> Card:
    """A title can be the very words that were taken down, so only the library's are shown."""
    lines = listed([_without_its_words(pen, row) for row in removal.removed])
    if lines:
        lines.append(pen.small("The counts are now exactly those of what is left."))
    if removal.copies:
        places = plural(removal.copies, "other channel or thread", "other channels or threads")
        lines.append(f"A copy is still in {places}. Remove it there too.")
    for row in removal.passed_on:
        lines.append(f"Somebody else sent {pen.fixed(f'#{row.id}')} too, so it stays as theirs.")
    return Card(
        "Removed" if removal.removed else "Nothing removed",
        lines or ["The model is empty."],
        taken_down=frozenset(removal.taken_down),
        data={"removed": [row.id for row in removal.removed]},
    )


def blank_card() -> Card:
    return Card("Removed", ["This came from a text that has been taken down."])


def unreached_card(posted: list[Posted]) -> Card:
    links = [
        f"https://discord.com/channels/{card.server or '@me'}/{card.channel}/{card.message}"
        for card in posted
    ]
    lines = [
        f"I could not blank {plural(len(posted), 'message')} with that text. It may be in a locked "
        "thread, or a channel that I cannot see. I will try again every hour, and a teacher can "
        "delete it now.",
        *listed(links),
    ]
    return Card("Still on show", lines)


def _without_its_words(pen: Pen, row: SourceRow) -> str:
    what = {"typed": "Typed text", "file": "A file"}.get(row.kind) or pen.text(row.title)
    size = f", {plural(row.tokens, 'token')}" if row.tokens else ""
    owner = f", added by {pen.person(row.owner)}" if row.owner else ""
    return f"{pen.fixed(f'#{row.id}')} {what}{size}{owner}"


def listed(lines: list[str]) -> list[str]:
    more = len(lines) - _TITLES_LISTED
    return [*lines[:_TITLES_LISTED], f"and {more:,} more"] if more > 0 else lines


def voted_card(voters: int) -> Card:
    return Card("", [f"Your vote is in, and nobody can see it. {plural(voters, 'vote')} so far."])
