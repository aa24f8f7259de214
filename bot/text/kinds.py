"""The kinds of token: words, stops, pauses and markers."""

from enum import IntEnum
from functools import lru_cache

import regex

# Angle brackets never survive in a user's text, so nobody can type a marker.
START = "<s>"
END = "</s>"
BLANK = "<blank>"  # where a reply's subject goes
DASH = "—"
ELLIPSIS = "..."

# Notes that we leave in the text for ourselves. They never become tokens.
LINE_BREAK = "\x01"
CLOSING_QUOTE = "\x02"


class Kind(IntEnum):
    """The first four are counted. The others only help to find the sentences."""

    WORD = 0
    STOP = 1  # . ! ? and </s>
    PAUSE = 2  # , ; : ... and a dash
    LEAD = 3  # ¿ ¡
    QUOTE = 4
    CLOSING_QUOTE = 5
    LINE_BREAK = 6
    SPACE = 7


QUOTES = "\"'‘’‚“”„«»‹›「」『』"
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WIDE_MARKS = r"\u3000-\u303f\uff00-\uffef"  # the punctuation of Chinese and Japanese
# A range that holds all of UNSPACED, and is much quicker to look for.
NEAR_UNSPACED = "\u0e00-\u19ff\u2e80-\U0003ffff"
_STOP = regex.compile(r"\p{Sentence_Terminal}")
_PAUSE = regex.compile(rf"[\p{{Terminal_Punctuation}}{DASH}]")
_FIXED_KINDS = {
    END: Kind.STOP,
    ELLIPSIS: Kind.PAUSE,
    "¿": Kind.LEAD,
    "¡": Kind.LEAD,
    " ": Kind.SPACE,
    LINE_BREAK: Kind.LINE_BREAK,
    CLOSING_QUOTE: Kind.CLOSING_QUOTE,
} | dict.fromkeys(QUOTES, Kind.QUOTE)


def kind_of(token: str) -> Kind:
    if token[-1].isalnum():
        return Kind.WORD
    if token in _FIXED_KINDS:
        return _FIXED_KINDS[token]
    return _kind_of_sign(token[0])


@lru_cache(1_000)  # `regex` lets go of the GIL at each match, which is slow when threads are busy
def _kind_of_sign(sign: str) -> Kind:
    if _STOP.match(sign):
        return Kind.STOP
    return Kind.PAUSE if _PAUSE.match(sign) else Kind.WORD


def is_word(token: str) -> bool:
    return token.isalpha() or (token != START and kind_of(token) is Kind.WORD)


def ends_sentence(token: str) -> bool:
    return not token.isalpha() and kind_of(token) is Kind.STOP


def well_formed(text: str) -> str:
    """Half of an emoji's code, which a cut or a bad terminal can leave, cannot be stored."""
    return text.encode(errors="replace").decode()
