"""A text as the word filter reads it: runs of letters, and the gaps between them.

>>> [(piece.gap, piece.word) for piece in pieces_of("Café, d*rn!")]
[('', 'cafe'), (', ', 'd'), ('*', 'rn')]
"""

import re
import unicodedata

import regex
from msgspec import Struct

from bot.safety.memo import Memo
from bot.text.kinds import UNSPACED

APART = "\0"  # a gap that nothing is read across

_UNSPACED = regex.compile(f"[{UNSPACED}]")
_LOOK_ALIKES = str.maketrans("аеорсухіѕкмтнвαεικνορτυıøł", "aeopcyxiskmthbaeikvoptuiol")
_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijklmnoprstuvwyz")
_PIECE = re.compile("a[am]*|Xm*")  # over the shapes that _shape_of gives


class Piece(Struct, gc=False):
    start: int
    stop: int
    word: str  # folded
    gap: str  # what stands between it and the piece before


def pieces_of(text: str) -> list[Piece]:
    pieces, previous = [], 0
    for found in _PIECE.finditer(text.translate(_SHAPES)):
        start, stop = found.span()
        if word := _fold(text[start:stop]):
            pieces.append(Piece(start, stop, word, text[previous:start]))
            previous = stop
    return pieces


def _fold(word: str) -> str:
    """See through capitals, accents, fancy letters and invisible ones."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word).casefold().translate(_SMALL_CAPITALS)
    word = "".join(letter for letter in letters if _SHAPES[ord(letter)] != "m")
    # A Cyrillic "с" is a disguise among Latin letters, and just a letter among its own.
    return word.translate(_LOOK_ALIKES) if any(map(str.isascii, word)) else word


def _shape_of(code: int) -> str:
    """Gives "a" for part of a word, "m" for a mark on one, "X" for a word in itself, or a space."""
    character = chr(code)
    category = unicodedata.category(character)
    if category[0] == "M" or category == "Cf":
        return "m"
    plain = unicodedata.normalize("NFKD", character)[0]
    if plain.isalnum() or plain in "$@":
        is_unspaced = _UNSPACED.match(plain)
        return "X" if is_unspaced or character == "™" else "a"
    return "X" if category == "So" else " "


_SHAPES = Memo(_shape_of)
