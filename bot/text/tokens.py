"""What counts as one token.

>>> split_words('"Mr. Darcy can’t dance," said she (twice)...')
['Mr.', 'Darcy', "can't", 'dance', ',', 'said', 'she', 'twice', '...']
"""

import re
import unicodedata

import regex

from bot.errors import UserError, shorten
from bot.text.dots import ABBREVIATIONS, mark_dots
from bot.text.kinds import (
    CLOSING_QUOTE,
    DASH,
    ELLIPSIS,
    LINE_BREAK,
    NEAR_UNSPACED,
    QUOTES,
    UNSPACED,
    Kind,
    kind_of,
)
from bot.text.lists import without_labels

LONGEST_WORD = 1_000

_INNER_DOT = "\x03"
_WORD_BREAK = "\x04"


_ABBREVIATIONS = "|".join(map(re.escape, sorted(ABBREVIATIONS)))
_LETTER = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
_ENDINGS = "com|org|net|edu|gov|info|io|gg|ai|tv|uk|eu|de|fr|es|ru|ca|au|nz|cn|jp|[a-z]{2}(?=/)"
_ENDINGS += "|txt|pdf|docx?|pptx?|xlsx?|csv|json|html?|css|js|py|exe|zip|png|jpe?g|gif|mp[34]"
_DOMAIN = rf"\.(?=(?:[a-z0-9-]{{1,30}}\.){{0,3}}(?:{_ENDINGS})\b|[\w.-]{{1,60}}@\w)"
_JOINER = rf"['&/@_·-]|(?<=\d)[.,:–](?=\d)|{_DOMAIN}"
_PIECE = regex.compile(
    rf"""
      [ ,;] | [A-Za-z]++(?=[,;:!?]?["”]?[ ])             # the commonest cases, first for speed
    | \.(?=[ ]) | [A-Za-z]{{7,}}+(?=\.[ ])             # too long to be an abbreviation
    | <(?:a?:\w{{1,32}}:|@[!&]?|\#)\d{{1,20}}>           # Discord's emoji and mentions
    | (?i:https?://|www\.)[!#-;=?-~\p{{L}}]*[A-Za-z0-9/_=\p{{L}}]
    | [0-9\#*]\ufe0f?\u20e3                              # keycap emoji
    | _?(?i:{_ABBREVIATIONS})(?:'s\b|(?![a-z]{{2,4}}\b(?<=\.(?:{_ENDINGS}))))
    | _?(?:[\p{{Lu}}\p{{Ll}}]\.){{2,8}}+(?!\p{{L}})      # e.g. (unbounded, it is quadratic)
    | (?:[_\#@\p{{Sc}}]|(?<![^ ])[-.](?=\d))?{_LETTER}(?:(?:{_JOINER}){_LETTER})*+
      (?:°?{_INNER_DOT}|[%_])?
    | \.{{2,}} | \. | [\p{{Sentence_Terminal}}--.]+
    | [-–—―]+
    | [\p{{Terminal_Punctuation}}¿¡&%{QUOTES}{LINE_BREAK}{CLOSING_QUOTE}]
    | \p{{Regional_Indicator}}{{1,2}}                     # a flag (\X is quadratic on many)
    | (?=[\p{{S}}--[<>`^~|´\ufffd]])\X                   # an emoji or a sign, with its modifiers
    """,
    regex.VERBOSE | regex.VERSION1,
)
_CLOSING_QUOTE = regex.compile(rf"[{QUOTES})](?<=\p{{Sentence_Terminal}}[_*)]?.| »(?= ))")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_APOSTROPHE = re.compile(r"[`´‘ʼ](?<=\w.)(?=[^\W\d])")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_SPACED_DOTS = re.compile(r"\. \. \.(?: \.)?")
_FACE = re.compile(
    r"[:;=<](?:(?<!\S.)(?:(?<=<)3+|(?<!<)[-']?(?:[DPpOo3/|]|[()]+))|(?<=[a-z]:)[DP()])"
    r"(?=[\s.,!?]|$)|-_+-"
)
_WRAPPED_HYPHEN = re.compile(r"-(?<=[^\W\d_]-)\n(?=[^\W\d_])")
_UNSPACED_RUN = regex.compile(rf"[{UNSPACED}]+")
_MAY_BE_UNSPACED = re.compile(f"[{NEAR_UNSPACED}]")


def split_words(text: str) -> list[str]:
    """The tokens of a short text, spelt as they were typed."""
    words = map(tidy_piece, split_pieces(mark_up(text).split()))
    return [word for word in words if kind_of(word) <= Kind.LEAD]


def mark_up(text: str) -> str:
    """Settle whatever depends on a chunk's neighbours, before the text is cut at its spaces."""
    for note in (LINE_BREAK, CLOSING_QUOTE, _INNER_DOT, _WORD_BREAK):
        text = text.replace(note, " ")
    if any(line_end in text for line_end in "\r\v\f\x85\u2028\u2029"):
        text = "\n".join(text.splitlines())
    text = _SPACED_DOTS.sub(lambda dots: dots[0].replace(" ", ""), text).replace("…", ELLIPSIS)
    text = _WRAPPED_HYPHEN.sub("-", _COLOUR_CODE.sub("", text))
    text = mark_dots(without_labels(text), _INNER_DOT)
    return text.replace("\n", f" {LINE_BREAK} ")


def split_pieces(chunks: list[str]) -> list[str]:
    """Cut space-free chunks into pieces. A space follows the pieces of each chunk."""
    text = _FACE.sub("", _INVISIBLE.sub("", " ".join([*chunks, ""])))
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    text = _APOSTROPHE.sub("'", text).replace("\u2010", "-").replace("\u2011", "-")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    if _MAY_BE_UNSPACED.search(text):
        text = _UNSPACED_RUN.sub(_mark_word_breaks, text)
    return _PIECE.findall(_CLOSING_QUOTE.sub(CLOSING_QUOTE, text), concurrent=False)


def tidy_piece(piece: str) -> str:
    """Give one spelling to what can be typed in several ways."""
    if len(piece) > LONGEST_WORD:
        if piece[0] not in "-–—―.":
            raise UserError(
                f"“{shorten(piece, 20)}” is one word of {len(piece):,} characters. "
                f"The limit is {LONGEST_WORD:,}: is it missing its spaces?"
            )
    elif piece.isalpha():
        return piece
    if not piece.strip("-–—―"):
        return DASH
    if piece.startswith(".."):
        return ELLIPSIS
    if "_" in (piece[0], piece[-1]) and "/" not in piece:  # emphasis, unlike the _ in snake_case
        piece = piece.replace("_", "")
    return piece.replace(_INNER_DOT, ".")


def _mark_word_breaks(run: regex.Match[str]) -> str:
    from icu4py.breakers import WordBreaker  # slow to load, and most texts never need it

    return _WORD_BREAK.join(["", *WordBreaker(run[0], "und"), ""])
