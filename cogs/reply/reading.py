"""What kind of message it is, and which harmless things it is about."""

import re
from dataclasses import dataclass

from bot.safety.concern import Concern
from bot.safety.listener import Listener
from bot.text.blank import own_words
from cogs.reply.answer import takes_a_subject
from cogs.reply.subject import phrases_in

_BETWEEN_CHOICES = re.compile(r"(?i)\s(?:or|vs\.?|versus)\s")


@dataclass(frozen=True)
class Reading:
    kind: str
    subjects: tuple[str, ...] = ()  # a choice has two


def read(listener: Listener, message: str, concern: Concern) -> Reading:
    if concern is Concern.UNSURE:
        return Reading("unsure")
    character = _character_in(message, listener.characters)
    # Even a thing can be what somebody has been called, as in "Sam is a potato".
    if concern is Concern.PERSON and not character:
        return Reading("person")
    kind = listener.kind_of(message)
    if not takes_a_subject(kind):
        return Reading(kind)
    sides = _BETWEEN_CHOICES.split(message)[-2:] if kind == "choice" else [message]
    subjects = [
        _character_in(side, listener.characters) or _subject(listener, side) for side in sides
    ]
    return Reading(kind, tuple(subjects) if all(subjects) else ())


def _subject(listener: Listener, message: str) -> str:
    """The likeliest harmless thing, unless a person or something grave is likelier still."""
    for phrase in phrases_in(message, listener.things):
        if listener.is_harmless_thing(own_words(phrase)):
            return phrase
        if listener.is_listed_as_no_thing(own_words(phrase)):
            break
    return ""


def _character_in(message: str, characters: list[str]) -> str:
    """
    >>> _character_in("is mr. darcy rich?", ["mr darcy"])
    'Mr Darcy'
    """
    words = " ".join(re.findall(r"\w+", message.lower()))
    return next((name.title() for name in characters if f" {name} " in f" {words} "), "")
