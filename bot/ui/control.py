"""Replies about a channel's sources and rules, and about forgetting."""

from bot.errors import shorten
from bot.safety.masking import Filter
from bot.store.sources import SourceKind, SourceRow
from bot.ui.card import Button, Card, Page
from bot.ui.figures import plural
from bot.ui.pen import Pen
from bot.usecases.privacy import Forgotten

_SOURCES_A_PAGE, _TITLES_LISTED = 15, 10


def sources_card(pen: Pen, rows: list[SourceRow], number: int = 0) -> Card:
    page = Page.of(len(rows), _SOURCES_A_PAGE if pen.has_buttons else max(1, len(rows)), number)
    lines = []
    for row in page.cut(rows):
        facts = [
            row.kind
            if row.kind == SourceKind.ADJUSTMENT
            else f"{row.kind}, {plural(row.tokens, 'token')}",
            f"added by {pen.person(row.owner)}" if row.owner else "",
            f"weight {row.weight:,}" if row.weight != 1 else "",
        ]
        title = pen.bold(pen.text(row.title))
        lines += [f"{pen.fixed(f'#{row.id}')} {title}", pen.small(" · ".join(filter(None, facts)))]
    lines += ["", f"{plural(len(rows), 'source')}. {pen.command('model remove')} takes one out."]
    if page.pages > 1:
        lines.append(pen.small(page.label))
    return Card("Sources", lines, page.buttons("sources"))


def removed_card(pen: Pen, rows: list[SourceRow]) -> Card:
    lines = _titles(pen, [row.title for row in rows]) or ["There was nothing to remove."]
    return Card("Removed", [*lines, pen.small("The counts are now exactly those of what is left.")])


def copied_card(pen: Pen, titles: list[str]) -> Card:
    lines = _titles(pen, titles) or ["This channel already has all of those sources."]
    return Card("Copied", [*lines, pen.small("From now on the two channels change separately.")])


def weight_card(pen: Pen, row: SourceRow) -> Card:
    effect = (
        f"now counts {plural(row.weight, 'time')}" if row.weight else "is switched off, but kept"
    )
    return Card("Weight changed", [f"{pen.bold(pen.text(row.title))} {effect}."])


def reset_question(sources: int) -> Card:
    lines = [
        f"This removes every source from this channel (it has {sources:,}). It cannot be undone."
    ]
    buttons = [Button("Reset the model", "reset", style="danger"), Button("Cancel", "cancel")]
    return Card("Reset this channel's model?", lines, buttons)


def lock_card(locked: bool) -> Card:
    if locked:
        lines = ["Only teachers can train this channel's model. Everyone can still use it."]
        return Card("Training is locked", lines, [Button("Unlock", "unlock")])
    return Card("Training is open", ["Everyone can train this channel's model."])


def filter_card(pen: Pen, word_filter: Filter) -> Card:
    lines = ["Slurs and obscenities are masked." if word_filter.on else "Nothing is masked."]
    for name, phrases in (("Also masked", word_filter.added), ("Allowed", word_filter.allowed)):
        if phrases:  # unmasked, or the teacher could not check the list
            lines.append(f"{pen.bold(f'{name}:')} {pen.escape(shorten(', '.join(phrases), 1_500))}")
    lines.append(pen.small("It covers this channel and its threads, and never changes the counts."))
    return Card(f"The word filter is {'on' if word_filter.on else 'off'}", lines)


def forgotten_card(pen: Pen, forgotten: Forgotten) -> Card:
    where = f"{plural(forgotten.sources, 'source')} in {plural(forgotten.channels, 'channel')}"
    lines = [
        f"Everything that you sent is gone: {where}, with their counts and words, and your saved "
        "explanations, votes and scores. It is wiped from the database files and their journals.",
        "Library corpora that you added stay in their channels, without your name.",
        "",
        pen.bold("What I cannot reach"),
        "Messages that are already posted in Discord, and any backups that the bot's host keeps.",
    ]
    if forgotten.is_sharded:
        lines.append(
            "This bot also keeps separate databases for other servers and DMs. If you used it "
            "elsewhere, run this there too, or ask its host."
        )
    return Card("Forgotten", lines)


def _titles(pen: Pen, titles: list[str]) -> list[str]:
    more = len(titles) - _TITLES_LISTED
    listed = [pen.bold(pen.text(title)) for title in titles[:_TITLES_LISTED]]
    return [*listed, f"and {more:,} more"] if more > 0 else listed
