"""Putting a subject in the blank."""

from collections.abc import Sequence

from bot.text.kinds import BLANK

# How an answer speaks of what the message called "my" or "your".
DETERMINERS = {
    "my": "your",
    "our": "your",
    "your": "my",
    "ur": "my",
    "his": "his",
    "their": "their",
}
DETERMINERS |= {word: word for word in ("the", "a", "an")} | {"this": "the", "these": "the"}


def own_words(subject: str) -> str:
    """Those that came from the message as they are."""
    first, _, rest = subject.partition(" ")
    return rest if first in DETERMINERS.values() else subject


def fill(spellings: list[str], subjects: Sequence[str]) -> list[str]:
    """Each blank gets the next subject, or the last one again.

    >>> fill([BLANK, "beat", BLANK], ["hot dogs", "pie"])
    ['hot', 'dogs', 'beat', 'pie']
    """
    waiting, filled = list(subjects), []
    for spelling in spellings:
        if spelling != BLANK:
            filled.append(spelling)
        elif waiting:
            filled += (waiting.pop(0) if len(waiting) > 1 else waiting[0]).split()
    return filled
