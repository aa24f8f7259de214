"""What can be read across a gap: the rest of a broken word, or the rest of a phrase.

The tokeniser turns "d*rn" into "d rn", and "dr!p" into "dr ! p". So even a space may be inside
a word, but only beside a fragment: "pen is" and "the rapid" are two words each.
"""

import re
from collections.abc import Iterator, Sequence

from bot.safety.pieces import APART, Piece
from bot.safety.spelling import ANY_LETTER, VOWELS
from bot.safety.wordlists import own_list

_MOST_PIECES = 14  # of one word, spelt out letter by letter
_MOST_PIECES_WITH_HOLES = 3
_APOSTROPHES = ("'", "’")
_SPACES = " \n\t·\xa0"  # the dot is how a list of tokens is shown
_INSIDE_WORD = re.compile(r"[*!#%&+|^~?_-]{0,6}|[./]")
_ENDS_PHRASE = re.compile(rf"[{APART}.!?,;:—…。<‹]")
_NO_WORD_STARTS_SO = re.compile(r"ck|tch|([^aeiouly0-9])\1|[$@]")


def is_fragment(word: str) -> bool:
    """Whether it looks like part of a word that has been broken up."""
    if word.isdigit() or not word.isascii() or word in own_list("common"):
        return False
    if len(word) == 1:
        return word not in "ai"
    return VOWELS.isdisjoint(word) or bool(_NO_WORD_STARTS_SO.match(word))


def is_contraction(piece: Piece) -> bool:
    """Such as the "t" of "don't", which is no fragment of the word after it."""
    return piece.start > 1 and piece.gap in _APOSTROPHES and piece.word in own_list("endings")


def with_lost_vowel(before: Piece, after: Piece) -> list[str]:
    """What two pieces may be if the tokeniser dropped a star between them: "marv llous"."""
    if after.gap.strip(_SPACES) not in ("", "!") or after.word in own_list("common"):
        return []
    return [before.word + vowel + after.word for vowel in VOWELS]


def continues_phrase(before: Piece, after: Piece) -> bool:
    """Punctuation ends a phrase, unless it is part of a spelling, as in "Mr. Men"."""
    if after.gap == "." or not _ENDS_PHRASE.search(after.gap):
        return True
    is_spelling = VOWELS.isdisjoint(before.word) or is_fragment(after.word)
    return is_spelling and after.gap.strip(_SPACES) in (".", "!")


def mended(pieces: Sequence[Piece], first: int) -> Iterator[tuple[int, set[str]]]:
    """Each place at which a broken word may end, and what the word may be if it does.

    A gap may hold nothing, as in "d.a.r.n", or letters, as in "d**n" and "d rn".
    """
    if is_contraction(pieces[first]):
        return
    closed = holes_at_signs = holes_at_all = pieces[first].word
    for at in range(first + 1, min(first + _MOST_PIECES, len(pieces))):
        if not _continues_word(pieces[at - 1], pieces[at]):
            return
        word, signs = pieces[at].word, pieces[at].gap.strip(_SPACES)
        closed += word
        holes_at_signs += ANY_LETTER * len(signs.strip("./")) + word
        holes_at_all += ANY_LETTER * (len(signs.strip("./")) if signs else 1) + word
        may_have_holes = at - first < _MOST_PIECES_WITH_HOLES
        yield at + 1, {closed, holes_at_signs, holes_at_all} if may_have_holes else {closed}


def _continues_word(before: Piece, after: Piece) -> bool:
    signs = after.gap.strip(_SPACES)
    if not _INSIDE_WORD.fullmatch(signs):
        return False
    if signs == after.gap and signs != "-":
        return True
    is_initial = len(before.word) == 1 and after.gap.startswith(".")
    if is_initial and len(after.word) > 1:  # as in "The U.S. hit"
        return False
    words = (before.word, after.word)
    return any(map(is_fragment, words)) and own_list("common").isdisjoint(words)
