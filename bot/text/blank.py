"""Putting a subject in the blank."""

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


def fill(spellings: list[str], subject: str) -> list[str]:
    return [word for each in spellings for word in (subject.split() if each == BLANK else [each])]
