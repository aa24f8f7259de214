"""Hiding slurs and obscenities in what is shown. The counts themselves are never changed."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import msgspec
import regex

from bot.ngram.tokens import UNSPACED

BLOCK = "▒"
_WORD = regex.compile(
    rf"[{UNSPACED}\p{{So}}]|[[\p{{L}}\p{{N}}\p{{M}}\p{{Cf}}]--[{UNSPACED}]]+", regex.V1
)
_INSIDE_PHRASE = regex.compile(r"[\s_-]{0,3}|\.")
_ASCII_FOLDED = {n: chr(n).lower() if chr(n).isalnum() else " " for n in range(128)}
_UNSEEN = regex.compile(r"[\p{Cf}\p{M}]")

# The package's list is far wider than slurs and obscenities. These are ordinary in a novel, in a
# history or biology lesson, as somebody's name, or as a person's word for themselves.
_ORDINARY = frozenset(
    """arian aryan asses bestial bondage breasts cowgirl cowgirls cumming damn dick dink dong
    dopey drunk dummy ejaculate ejaculated ejaculation enlargement erect erection facial
    fagged fanny fat fingering flange fondle foobar gae gai gay gaylord gays god gonad
    gonads guido hebe hell hemp heroin herpes hitler hiv hoar hoare homey hooch hookah
    hooker hooter hump humped hussy hymen inbred incest jerk jerked kill klan knob
    kummer lech len leper lesbians loin loins lust lusting lusty massa maxi menstruate
    menstruation meth muff murder nad naked napalm nazi nazism nimrod ninny nude omg
    opiate opium oral orally organ orgies ovary ovum paddy pasty pawn pcp penetrate
    penetration perversion peyote pms pollock pot potty prick prig prude punky puss
    queer racy reich revue rum rump sadism sadist sandbar scantily screw screwed
    screwing seaman seamen seduce sex sexual shag slave sleaze sleazy slope snatch
    sniper snuff sodom steamy stoned strip stroke stupid suck sucked sucking tawdry teat
    thrust thug tinkle toots tramp transsexual trashy ugly unwed urine uterus uzi valium
    virgin vixen vodka vomit vulgar wad wang weed weirdo wench whiz willy womb woody xx
    xxx yury""".split()
)

_MISSING = frozenset({"bullshitting", "paki", "spastic", "tranny", "wetback"})


@dataclass(frozen=True)
class Filter:
    """What a teacher has changed about the default."""

    on: bool = True
    added: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()


class Mask:
    def __init__(self, word_filter: Filter) -> None:
        phrases = _default_phrases() | set(map(phrase_of, word_filter.added))
        allowed = set(map(phrase_of, word_filter.allowed))
        self._phrases = phrases - allowed - {()} if word_filter.on else set()
        self._longest: dict[str, int] = {}  # by first word
        for phrase in self._phrases:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def text(self, text: str) -> str:
        """Whole words and phrases only. The text keeps its length."""
        if self._longest.keys().isdisjoint(phrase_of(text)):
            return text
        found = list(_WORD.finditer(text))
        words = [_fold(match[0]) for match in found]
        letters = list(text)
        for first, word in enumerate(words):
            for last in range(first, min(first + self._longest.get(word, 0), len(words))):
                gap = text[found[last - 1].end() : found[last].start()] if last > first else ""
                if not _INSIDE_PHRASE.fullmatch(gap):
                    break
                if tuple(words[first : last + 1]) in self._phrases:
                    for match in found[first : last + 1]:
                        letters[match.start() : match.end()] = BLOCK * len(match[0])
        return "".join(letters)

    def words(self, words: Sequence[str]) -> list[str]:
        """Tokens that follow one another, and so may form a phrase."""
        return self.text("\n".join(words)).split("\n") if words else []

    def each(self, words: Sequence[str]) -> list[str]:
        """Tokens that have nothing to do with their neighbours."""
        return self.text("\0".join(words)).split("\0") if words else []


@lru_cache(256)
def mask_for(stored_filter: str | None) -> Mask:
    return Mask(read_filter(stored_filter))


def read_filter(stored: str | None) -> Filter:
    return msgspec.json.decode(stored, type=Filter) if stored else Filter()


def phrase_of(text: str) -> tuple[str, ...]:
    if text.isascii():  # the same, ten times faster
        return tuple(text.translate(_ASCII_FOLDED).split())
    return tuple(map(_fold, _WORD.findall(text, concurrent=False)))


def _fold(word: str) -> str:
    """See through capitals, accents, fancy letters and invisible ones."""
    if word.isascii():
        return word.lower()
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", word)).casefold()


@cache
def _default_phrases() -> set[tuple[str, ...]]:
    # Only the package's list is used. Its own matching is slow, and importing it builds that.
    path = distribution("better-profanity").locate_file("better_profanity/profanity_wordlist.txt")
    entries = set(Path(str(path)).read_text(encoding="utf-8").lower().splitlines()) - _ORDINARY
    entries = {entry for entry in entries | _MISSING if not set(entry) & set("!+*$@")}
    return set(map(phrase_of, entries | {*map(_plural, entries)} - _ORDINARY))


def _plural(word: str) -> str:
    """The list has few plurals."""
    if word.endswith("y"):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
