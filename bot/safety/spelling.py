"""The ways in which one word can be spelt. Nothing here knows which words are rude."""

import re
from itertools import groupby, islice, product

ANY_LETTER = "?"
VOWELS = frozenset("aeiouy")

_SIGNS = str.maketrans("01345789$@", "oieastbgsa")
_SIGN = re.compile("[0-9$@]")
_SHORT_SYLLABLE = re.compile("[^aeiou]+[aeiou][^aeiouwxy]")
# Three of a letter, two at the end, or two of one that English seldom doubles.
_STRETCH = re.compile(r"(.)\1(?:\1|$)|([ahijkquvwxy])\2")
_MOST_RUNS, _MOST_GUESSES = 24, 64


def inflections(word: str) -> list[str]:
    """By the regular rules, so that "spit" gives "spitting" and never "spited".

    >>> {"spit", "spits", "spitting", "spitter"} - set(inflections("spit"))
    set()
    """
    if len(word) < 3:
        return [word]
    if word[-1] == "y" and word[-2] not in VOWELS:
        return [word, word + "s", word + "ing"] + [
            word[:-1] + ending for ending in ("ie", "ies", "ied", "ier", "iest")
        ]
    plural = word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    stem = word + word[-1] if _SHORT_SYLLABLE.fullmatch(word) else word.removesuffix("e")
    endings = ("ed", "er", "ers", "ing", "ings", "in", "y", "ies", "ier", "iest", "ish")
    return [word, plural, word + "z", *[stem + ending for ending in endings]]


def misspellings(word: str) -> list[str]:
    """With two of its inner letters swapped, or with an x or a v for a vowel.

    >>> misspellings("darn")
    ['dran', 'dxrn', 'dvrn']
    """
    inner = range(1, len(word) - 2)
    swapped = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in inner]
    vowels = [at for at, letter in enumerate(word) if letter in VOWELS]
    return swapped + [word[:at] + letter + word[at + 1 :] for at in vowels for letter in "xv"]


def undisguised(word: str) -> list[str]:
    """What may have been meant by a word with digits or signs in it, or a stretched one.

    >>> "noob" in undisguised("n00bbb"), undisguised("plain")
    (True, [])
    """
    guesses = []
    if _SIGN.search(word):
        guesses += [part for part in _SIGN.split(word) if len(part) > 2]  # "@word", "word99"
        guesses += with_letters(word)
    for guess in [word, *guesses]:
        if _STRETCH.search(guess):
            guesses += _unstretched(guess)
    return guesses


def with_letters(word: str) -> list[str]:
    """Letters for digits and signs, unless the word is mostly a number, like "45s" or "A55"."""
    digits = sum(map(str.isdigit, word))
    if digits > sum(map(str.isalpha, word)):
        return []
    return [word.translate(_SIGNS), word.replace("1", "l").translate(_SIGNS)]


def _unstretched(word: str) -> list[str]:
    """Each run of a letter may stand for one of it, or for two."""
    runs = [(letter, len(list(run))) for letter, run in islice(groupby(word), _MOST_RUNS)]
    choices = [(letter, letter * 2)[:length] for letter, length in runs]
    return list(map("".join, islice(product(*choices), _MOST_GUESSES)))


def fits(pattern: str, word: str) -> bool:
    """Whether the word is the pattern, with a letter for each ANY_LETTER."""
    return len(pattern) == len(word) and all(
        wanted in (letter, ANY_LETTER) for wanted, letter in zip(pattern, word, strict=True)
    )
