"""Which dots end a sentence.

A short form keeps its dot. It ends a sentence too if a word such as "Then" comes next, unless it
is a title or the like, which always leads on to something.
"""

import re
from collections.abc import Set
from itertools import groupby


def _dotted(words: str) -> frozenset[str]:
    return frozenset(f"{word}." for word in words.split())


def _after_any_of(words: Set[str]) -> str:
    """A pattern can look back only by a fixed length."""
    by_length = groupby(sorted(words, key=len), len)
    return "|".join(rf"(?<=\b(?i:{'|'.join(map(re.escape, each))}))" for _, each in by_length)


TITLES = _dotted(
    """mr mrs ms mx dr dra prof st mt messrs mme mlle capt col lt lieut maj sgt supt insp
    sen gov cpl pvt cmdr adm rev revd sr sra srta jr esq edw wm thos"""
)
_LEADING_ON = TITLES - _dotted("jr esq st") | _dotted("vs viz cf bzw e.g i.e z.b d.h p.s")
# None of these is also a word, so they keep their dot wherever they stand.
ABBREVIATIONS = TITLES | _dotted(
    "etc vs viz cf bzw usw ph.d approx co inc ltd corp dept univ ave blvd rd"
)
# These may be words too, so they keep it only between a number and a small letter.
_UNITS = _dotted("oz lb lbs ft tsp tbsp hrs min")
# These are words too, so they need a capital, and then a name or a number.
_LABELS = frozenset("No Nos Art Sec Ex Eq Pt Para Figs Vols Chap".split())
_RANKS = _dotted("gen rep pres fr hon ft det")
# With a capital, these open a sentence: they are no surname, and no speech tag.
SENTENCE_STARTERS = frozenset(
    """A After An And Are As At But Did Do He Her His How I If In Is It Its My No Now Of On
    Oh Our She So That The Their Then There These They This To We What When Where Who Why Yes You
    Your""".split()
)
_BEFORE_A_NUMBER = frozenset(
    """c ca q fig vol ch p pp nr n° mon tue tues thu thur thurs fri
    jan feb mar apr jun jul aug sep sept oct nov dec""".split()
)
_GERMAN_MONTHS = (
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
)
_DOUBTFUL_DOT = re.compile(
    rf"""\. (?: (?<=\b[^\W\d_]\.) (?=\s)                      # after one letter
             | (?<=\d\.) (?=\s) | (?=[ ]\d)                 # beside a number
             | (?<=et[ ]al\.) | (?<=\bEE\.) | (?<=\bUU\.) | (?<=\.\.\.) (?!\.)
             | {_after_any_of(ABBREVIATIONS - _LEADING_ON | _UNITS | _RANKS)} )""",
    re.VERBOSE,
)
_SHORT_FORM = re.compile(r"(?:[^\W\d_]\.){2,8}|.*\.\.\.")


def mark_dots(text: str, inner: str) -> str:
    """Replace a dot that belongs to its word, and add one where a short form ends a sentence.

    >>> mark_dots("We met J. Smith on Jan. 5 at 4 p.m. We need plan B. Then go.", "_")
    'We met J_ Smith on Jan_ 5 at 4 p.m. . We need plan B. Then go.'
    """

    def decide(dot: re.Match[str]) -> str:
        at, opening = dot.start(), "\"'‘“„«(_"
        *_, before, word = ["", "", *text[max(0, at - 40) : at].split()]
        word, rest = word.lstrip(opening), text[at + 1 : at + 40]
        after = [*rest.split(), ""][0]
        if _SHORT_FORM.fullmatch(f"{word}.") or f"{word.lower()}." in ABBREVIATIONS:
            return ". ." if _ends_a_sentence(f"{word.lower()}.", rest) else "."
        return inner if _is_inner(before.lstrip(opening), word, after) else "."

    return _DOUBTFUL_DOT.sub(decide, text)


def _ends_a_sentence(short_form: str, rest: str) -> bool:
    if short_form in _LEADING_ON:
        return False
    following = re.match(r"\s+[\"'‘“(]?(\w+)(\.?)", rest)
    if short_form.endswith("....") and not rest.lstrip()[:1].islower():
        return True  # the fourth dot is a stop
    if following and short_form.endswith(("...", "etc.", "a.m.", "p.m.")):
        # These are seldom part of a name, so nearly any capital opens a sentence.
        word = following[1]
        goes_on = (
            re.fullmatch(r"\w{3,6}day", word)
            or f"{word.lower()}." in TITLES
            or (word, short_form[-3:]) == ("I", "...")
        )
        return word.istitle() and not goes_on
    if following:
        return following[1] in SENTENCE_STARTERS and not following[2]
    return not rest.strip() or rest.lstrip(" ").startswith("\n\n")


def _is_inner(before: str, word: str, after: str) -> bool:
    if word.istitle() and f"{word.lower()}." in _RANKS:
        return after[:1].isupper() and after.rstrip(",") not in SENTENCE_STARTERS
    if word in _LABELS and after[:1].isdigit():
        return not before.endswith(("?", '?"', "?”"))  # "Is it? No. 12 came."
    if f"{word.lower()}." in _UNITS:
        return before[-1:].isdigit() and after[:1].islower()
    if after[:1].isdigit() and word.lower() in _BEFORE_A_NUMBER:
        return True
    if word.isdigit():  # am 3. Oktober
        return before.lower() in ("am", "vom", "zum", "dem", "den", "der") and (
            after.rstrip(".,") in _GERMAN_MONTHS.split()
        )
    if len(word) != 1 or not word.isalpha():
        return (before, word) in (("et", "al"), ("EE.", "UU")) or (word, after[:2]) == ("EE", "UU")
    if word in "Ii":  # an initial only between two names
        return before.istitle() and after.istitle() and after.rstrip(",") not in SENTENCE_STARTERS
    if before.lower() in ("vitamin", "plan", "grade", "option"):
        return False
    if word.islower():  # z. B., т. е., 1830 г. в
        is_pair = f"{word}.{after[:2]}" in ("z.B.", "d.h.", "u.a.") or f"{before}{word}" in (
            "d.h",
            "u.a",
        )
        return is_pair or (word in "гтевс" and after[:1].islower())
    is_surname = (
        after[:2].istitle() and after[1:2].isalpha() and after.rstrip(",") not in SENTENCE_STARTERS
    )
    is_species = after[:1].islower() and after[:1].isascii()  # T. rex
    return (
        is_surname
        or is_species
        or before.lower() in TITLES
        or _is_initial(before)
        or _is_initial(after)
    )


def _is_initial(word: str) -> bool:
    return (
        len(word) == 2
        and word[0].isalpha()
        and word[1] == "."
        and (word[0].isupper() or word == "z.")
    )
