"""Replies about a channel's sources and rules, and about forgetting."""

from bot.errors import shorten
from bot.safety.masking import Filter
from bot.store.cards import Posted
from bot.store.sources import SourceKind, SourceRow
from bot.ui import Button, Card, Menu, Pen, page_buttons, plural
from bot.usecases.common import Page
from bot.usecases.privacy import Belongings, Forgotten
from bot.usecases.removing import Removal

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
    shown = frozenset(row.id for row in page.cut(rows))
    return Card("Sources", lines, page_buttons(page, "sources"), sources=shown)


def removed_card(pen: Pen, removal: Removal) -> Card:
    """A title can be the very words that were taken down, so only the library's are shown."""
    lines = _listed([_without_its_words(pen, row) for row in removal.removed])
    if lines:
        lines.append(pen.small("The counts are now exactly those of what is left."))
    if removal.copies:
        places = plural(removal.copies, "other channel or thread", "other channels or threads")
        lines.append(f"A copy is still in {places}. Remove it there too.")
    for row in removal.passed_on:
        lines.append(f"Somebody else sent {pen.fixed(f'#{row.id}')} too, so it stays as theirs.")
    return Card(
        "Removed" if removal.removed else "Nothing removed", lines or ["The model is empty."]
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
        *_listed(links),
    ]
    return Card("Still on show", lines)


def which_source_card(
    pen: Pen, rows: list[SourceRow], names: dict[int, str], record: int | None
) -> Card:
    lines, options = [], list[tuple[str, int | str]]()
    for row in rows:
        name = names.get(row.owner or 0, "")
        owner = row.owner and (pen.text(name, 40) or pen.person(row.owner))
        facts = [pen.text(row.title, 70), plural(row.tokens, "token"), owner and f"from {owner}"]
        lines.append(f"{pen.fixed(f'#{row.id}')} {' · '.join(str(each) for each in facts if each)}")
        options.append((f"#{row.id} {pen.plain(name, 32)} · {pen.plain(row.title, 50)}", row.id))
    lines.append(pen.small("You can also type its number as the source."))
    menu = Menu("Pick a source…", "which", (record,), options) if record else None
    return Card("Which source do you mean?", lines, menu=menu)


def copied_card(pen: Pen, copies: dict[int, str]) -> Card:
    lines = _listed([pen.bold(pen.text(title)) for title in copies.values()])
    lines = lines or ["This channel already has all of those sources."]
    lines.append(pen.small("From now on the two channels change separately."))
    return Card("Copied", lines, sources=frozenset(copies))


def weight_card(pen: Pen, row: SourceRow) -> Card:
    effect = (
        f"now counts {plural(row.weight, 'time')}" if row.weight else "is switched off, but kept"
    )
    line = f"{pen.bold(pen.text(row.title))} {effect}."
    return Card("Weight changed", [line], sources=frozenset([row.id]))


def reset_question(sources: int) -> Card:
    lines = [
        f"This removes every source from this channel (it has {sources:,}). It cannot be undone."
    ]
    buttons = [
        Button("Reset the model", "reset", style="danger"),
        Button("Clear the scoreboard instead", "clear-scores", style="danger"),
        Button("Cancel", "cancel"),
    ]
    return Card("Reset this channel's model?", lines, buttons)


def lock_card(locked: bool) -> Card:
    if locked:
        lines = [
            "Only teachers can add or remove sources, here and in this channel's threads. "
            "Everyone can still use the model."
        ]
        return Card("Training is locked", lines, [Button("Unlock", "unlock")])
    return Card("Training is open", ["Everyone can train this channel's model."])


def replies_card(enabled: bool) -> Card:
    if enabled:
        return Card("Replies are on", ["I answer /reply and mentions, here and in threads."])
    lines = [
        "I make no jokes, here or in this channel's threads. Someone who writes of danger still "
        "gets a private, caring answer."
    ]
    return Card("Replies are off", lines)


def filter_card(pen: Pen, word_filter: Filter) -> Card:
    lines = ["Slurs and obscenities are masked." if word_filter.on else "Nothing is masked."]
    for name, phrases in (("Also masked", word_filter.added), ("Allowed", word_filter.allowed)):
        if phrases:  # unmasked, or the teacher could not check the list
            lines.append(f"{pen.bold(f'{name}:')} {pen.escape(shorten(', '.join(phrases), 1_500))}")
    lines.append(pen.small("It covers this channel and its threads, and never changes the counts."))
    return Card(f"The word filter is {'on' if word_filter.on else 'off'}", lines)


def forget_question(pen: Pen, theirs: Belongings) -> Card:
    channels = len({row.channel for row in theirs.going})
    explanations, votes, scores, quizzes = theirs.activity
    lines = [
        pen.bold("This will delete, for good"),
        f"{plural(len(theirs.going), 'source')} in {plural(channels, 'channel')}",
        *_listed([pen.small(pen.text(row.title)) for row in theirs.going]),
        f"{plural(explanations, 'saved reply', 'saved replies')}, {plural(votes, 'vote')}, "
        f"{plural(scores, 'game score')} and the marks for {plural(quizzes, 'quiz', 'quizzes')}",
    ]
    if theirs.going:
        lines.append("Other people's saved replies and rounds go only if they quote your text.")
    if theirs.staying:
        lines += [
            "",
            pen.bold("This will stay, without your name"),
            *_listed([pen.small(pen.text(row.title)) for row in theirs.staying]),
            "These are from the library, or they are other people's too.",
        ]
    lines += ["", f"To take back just one source, use {pen.command('model remove')}."]
    buttons = [Button("Forget me", "forget", style="danger"), Button("Cancel", "cancel")]
    return Card("Delete everything that you sent?", lines, buttons)


def forgotten_card(pen: Pen, forgotten: Forgotten) -> Card:
    where = f"{plural(forgotten.sources, 'source')} in {plural(forgotten.channels, 'channel')}"
    lines = [
        f"Deleted: {where}, and your saved replies, votes, scores and marks. They are wiped from "
        "the database files.",
        "",
        pen.bold("What I cannot reach"),
        "Copies that people have made, your own prompts in messages that I have posted, and any "
        "backups that the bot's host keeps.",
    ]
    if forgotten.is_sharded:
        lines.append(
            "This bot also keeps separate databases for other servers and DMs. If you used it "
            "elsewhere, run this there too, or ask its host."
        )
    return Card("Forgotten", lines)


def _without_its_words(pen: Pen, row: SourceRow) -> str:
    what = {"typed": "Typed text", "file": "A file"}.get(row.kind) or pen.text(row.title)
    size = f", {plural(row.tokens, 'token')}" if row.tokens else ""
    owner = f", added by {pen.person(row.owner)}" if row.owner else ""
    return f"{pen.fixed(f'#{row.id}')} {what}{size}{owner}"


def _listed(lines: list[str]) -> list[str]:
    more = len(lines) - _TITLES_LISTED
    return [*lines[:_TITLES_LISTED], f"and {more:,} more"] if more > 0 else lines
