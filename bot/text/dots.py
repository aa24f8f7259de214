"""Dots that end no sentence, where only the words around them can tell."""

import re

_TITLE_NAMES = """mr mrs ms mx dr dra prof st mt messrs mme mlle capt col lt lieut maj sgt supt insp
    rev revd sr sra srta jr esq edw wm thos"""
TITLES = frozenset(f"{title}." for title in _TITLE_NAMES.split())
# These keep their dot wherever they stand.
ABBREVIATIONS = TITLES | {"etc.", "vs.", "viz.", "cf.", "bzw.", "usw.", "ph.d."}
# With a capital, these open a sentence: they are no surname, and no speech tag.
SENTENCE_STARTERS = frozenset(
    """A An And As At But He Her His How I If In It My No Now Of On Oh Our She So That The Their
    Then There They This To We What When Why Yes You Your""".split()
)
_BEFORE_A_NUMBER = frozenset(
    "fig vol ch p pp nr approx jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
_GERMAN_MONTHS = (
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
)
_DOUBTFUL_DOT = re.compile(
    r"""\. (?: (?<=\b[^\W\d_]\.) (?<!['’.].\.) (?=\s)       # after one letter
             | (?<=\d\.) (?=\s) | (?=[ ]\d)                 # beside a number
             | (?<=et[ ]al\.) | (?<=\bEE\.) | (?<=\bUU\.) )""",
    re.VERBOSE,
)


def mark_inner_dots(text: str, mark: str) -> str:
    """
    >>> mark_inner_dots("Mrs. F. met J. Smith on Jan. 5. We need plan B. Then go.", "_")
    'Mrs. F_ met J_ Smith on Jan_ 5. We need plan B. Then go.'
    """

    def decide(dot: re.Match[str]) -> str:
        at = dot.start()
        *_, before, word = ["", "", *text[max(0, at - 40) : at].split()]
        after = [*text[at + 1 : at + 40].split(), ""][0]
        opening = "\"'‘“„«(_"
        return mark if _is_inner(before.lstrip(opening), word.lstrip(opening), after) else "."

    return _DOUBTFUL_DOT.sub(decide, text)


def _is_inner(before: str, word: str, after: str) -> bool:
    if after[:1].isdigit() and word.lower() in _BEFORE_A_NUMBER:
        return True
    if word.isdigit():  # am 3. Oktober
        return before.lower() in ("am", "vom", "zum", "dem", "den", "der") and (
            after.rstrip(".,") in _GERMAN_MONTHS.split()
        )
    if len(word) != 1:
        return (before, word) in (("et", "al"), ("EE.", "UU")) or (word, after[:2]) == ("EE", "UU")
    if word in "Ii":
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
    return is_surname or before.lower() in TITLES or _is_initial(before) or _is_initial(after)


def _is_initial(word: str) -> bool:
    return (
        len(word) == 2
        and word[0].isalpha()
        and word[1] == "."
        and (word[0].isupper() or word == "z.")
    )
