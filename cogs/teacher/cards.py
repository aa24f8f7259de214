"""What a teacher's changes answer."""

from bot.errors import shorten
from bot.safety.masking import Filter
from bot.store.sources import SourceRow
from bot.ui import Button, Card, Pen, plural
from bot.ui.notices import (
    listed,
)


def copied_card(pen: Pen, copies: dict[int, str]) -> Card:
    lines = listed([pen.bold(pen.text(title)) for title in copies.values()])
    lines = lines or ["This channel already has all of those sources."]
    lines.append(pen.small("From now on the two channels change separately."))
    return Card("Copied", lines, sources=frozenset(copies), data={"copied": [*copies.values()]})


def weight_card(pen: Pen, row: SourceRow) -> Card:
    effect = (
        f"now counts {plural(row.weight, 'time')}" if row.weight else "is switched off, but kept"
    )
    line = f"{pen.bold(pen.text(row.title))} {effect}."
    return Card("Weight changed", [line], sources=frozenset([row.id]), data=row._asdict())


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
    return Card(f"The word filter is {'on' if word_filter.on else 'off'}", lines, data=word_filter)
