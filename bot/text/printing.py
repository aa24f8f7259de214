"""Tokens back into text, as a person writes it.

>>> write(["well", ",", "Mr.", "Darcy", "left", ".", "good", "!"])
'Well, Mr. Darcy left. Good!'
"""

import re
from collections.abc import Sequence

import regex

from bot.text.kinds import DASH, END, START, UNSPACED, Kind, is_word, kind_of

NEW_LINE = "\n"
_MARK_NAMES = {".": "stop", ",": "comma", ";": "semicolon", ":": "colon", "—": "dash"}
_MARK_NAMES |= {"...": "dots", START: "start", END: "end"}
_SENTENCE_END = "\x00"
_BEFORE_A_NAME = frozenset({"mr.", "mrs.", "ms.", "dr.", "prof."})
_NOT_NAMES = frozenset({"and", "or", "nor", "de", "van", "von"})
_UNSPACED = regex.compile(rf"[{UNSPACED}。、，！？；：]")
_BEFORE_FIRST_WORD = " \n,;:.—¿¡/"
_ADDRESS = re.compile(r"://|[.@]\w\w")


def write(words: Sequence[str]) -> str:
    sentences = "".join(map(_with_space, [START, *words], words)).split(_SENTENCE_END)
    return "".join(map(_capitalise, filter(None, sentences))).strip()


def name_of(token: str) -> str:
    """A token on show. A lone comma or full stop would be hard to see."""
    return token if is_word(token) else f"‹{_MARK_NAMES.get(token, token)}›"


def _with_space(previous: str, word: str) -> str:
    if previous.isalpha() and word.isalpha() and previous.isascii() and word.isascii():
        return " " + word  # the commonest case, first for speed
    if word in (START, NEW_LINE):
        return word.removeprefix(START)
    if word == END:
        return "\n" + _SENTENCE_END
    kind = kind_of(word)
    if kind is Kind.STOP:
        # The dot of "etc." serves as the full stop too.
        return (
            "" if word == "." and previous.endswith(".") and len(previous) > 1 else word
        ) + _SENTENCE_END
    if previous.lower() in _BEFORE_A_NAME and word.islower() and word not in _NOT_NAMES:
        word = word.capitalize()  # Mrs. Long, though "long" is usually in lower case
    touches = (
        previous in (END, NEW_LINE, "¿", "¡")
        or (kind is Kind.PAUSE and word != DASH)
        or (not word.isascii() and _UNSPACED.match(word))
        or (not previous.isascii() and _UNSPACED.match(previous[-1]))
    )
    return word if touches else " " + word


def _capitalise(sentence: str) -> str:
    start = len(sentence) - len(sentence.lstrip(_BEFORE_FIRST_WORD))
    first, space, rest = sentence[start:].partition(" ")
    return f"{sentence[:start]}{_with_capital(first)}{space}{rest}"


def _with_capital(word: str) -> str:
    """Unless it is a web address, or has capitals of its own like "iPhone"."""
    if not word.islower() or (not word.isalpha() and _ADDRESS.search(word)):
        return word
    return word[:1].title() + word[1:]
