"""What a message is about. There is no grammar here, only lists of words.

>>> things = {"call of duty", "maths", "homework", "cheese"}
>>> for message in ("i forgot my maths homework", "is Call of Duty good", "a poem about cheese"):
...     print(phrases_in(message, things)[0])
your maths homework
Call of Duty
cheese
"""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass

from bot.text.blank import DETERMINERS
from bot.text.tokens import split_words
from cogs.reply.words import listed

_LONGEST_LISTED, _LONGEST_PHRASE, _LONGEST_WORD = 5, 3, 30


@dataclass(frozen=True)
class Unit:
    """A word, or the several words of a listed thing."""

    text: str
    role: str  # "thing", "unknown", "describing", "verb" or "other"


@dataclass(frozen=True)
class Phrase:
    units: list[Unit]
    before: list[str]  # the two units before it, in lower case
    after: Unit | None

    @property
    def determiner(self) -> str:
        """Turned round: "my cat" is answered with "your cat"."""
        return DETERMINERS.get(self.before[-1], "")

    @property
    def text(self) -> str:
        return " ".join([self.determiner, *(unit.text for unit in self.units)]).strip()


POINTS: list[tuple[float, Callable[[Phrase], bool]]] = [
    (3, lambda phrase: phrase.units[-1].role == "thing"),
    (2, lambda phrase: phrase.before[-1] in ("my", "our")),
    (1, lambda phrase: bool(phrase.determiner)),
    (1, lambda phrase: " " in phrase.text.removeprefix(phrase.determiner + " ")),
    (2, lambda phrase: not listed("before_a_subject").isdisjoint(phrase.before)),
    (2, lambda phrase: phrase.after is not None and _is_verb(phrase.after)),  # it is the doer
    (-2, lambda phrase: bool(phrase.determiner) and phrase.before[0] in listed("before_a_place")),
    (-4, lambda phrase: phrase.before[-1] in listed("before_a_verb")),
]


def phrases_in(message: str, things: Container[str]) -> list[str]:
    """Those that could be its subject, the likeliest first. Of equals, the earlier wins."""
    is_shouted = message.isupper() and " " in message.strip()
    units = _units(split_words(message.lower() if is_shouted else message), things)
    phrases, at = [], 0
    while at < len(units):
        before = ["", "", *(unit.text.lower() for unit in units[:at])][-2:]
        size = _phrase_size(units[at:], has_determiner=before[-1] in DETERMINERS)
        if size:
            after = next(iter(units[at + size :]), None)
            phrases.append(Phrase(units[at : at + size], before, after))
        at += size or 1
    phrases.sort(key=lambda phrase: -sum(points for points, rule in POINTS if rule(phrase)))
    return [phrase.text for phrase in phrases]


def _units(words: list[str], things: Container[str]) -> list[Unit]:
    units, at = list[Unit](), 0
    while at < len(words):
        runs = (words[at : at + size] for size in range(_LONGEST_LISTED, 1, -1))
        run = next(
            (run for run in runs if len(run) > 1 and _is_listed(" ".join(run), things)), None
        )
        if run:
            units.append(Unit(" ".join(run), "thing"))
        elif _numbers_a_title(words, at) and units and units[-1].role == "thing":
            units[-1] = Unit(f"{units[-1].text} {words[at]}", "thing")
        else:
            follows_determiner = at > 0 and words[at - 1].lower() in DETERMINERS
            units.append(Unit(words[at], _role(words[at].lower(), things, follows_determiner)))
        at += len(run) if run else 1
    return units


def _numbers_a_title(words: list[str], at: int) -> bool:
    """As in "gta 5", but not "pizza 3 times"."""
    following = "".join(words[at + 1 : at + 2]).lower()
    counts_something = following.endswith("s") and following not in listed("after_a_title")
    return bool(re.fullmatch(r"\d\d?", words[at])) and not counts_something


def _phrase_size(units: list[Unit], has_determiner: bool) -> int:
    """Some describing words and then some things, or else one unknown word."""
    roles = [unit.role for unit in units[:_LONGEST_PHRASE]]
    described = 0
    while has_determiner and roles[described : described + 1] == ["describing"]:
        described += 1
    size = described
    while roles[size : size + 1] == ["thing"]:
        if size > described and not _go_together(units[size - 1].text, units[size].text):
            break
        size += 1
    if size == described:
        return size + 1 if roles[size : size + 1] == ["unknown"] else 0
    return size


def _go_together(first: str, second: str) -> bool:
    """As "maths homework" does, but neither "cats nap" nor "arsenal winning"."""
    is_plural = re.search(r"[^sch]s$", first.lower())
    return not is_plural and listed("verb").isdisjoint(_stems(second.lower()))


def _role(word: str, things: Container[str], follows_determiner: bool) -> str:
    """Links, mentions, emoji, numbers and masked words are never things."""
    if len(word) > _LONGEST_WORD or not re.fullmatch(r"[^\W\d_][\w'-]*|\d[a-z]{2,}", word):
        return "other"
    unstretched = re.sub(r"(.)\1+$|(.)\2{2,}", r"\1\2", word)
    for role in ("other", "describing"):
        if not listed(role).isdisjoint({word.replace("'", ""), unstretched}):
            return role
    may_be_a_verb = not (listed("verb") | listed("either")).isdisjoint(_stems(word))
    if _is_listed(word, things) and (
        follows_determiner or not may_be_a_verb or word.endswith("ing")
    ):
        return "thing"
    if may_be_a_verb:
        return "unknown" if follows_determiner and word in listed("either") else "verb"
    return "describing" if re.fullmatch(r".{3,}(ly|[^e]ed|ous|ful|iest)", word) else "unknown"


def _stems(word: str) -> set[str]:
    stem = re.sub(r"(?<=..)(e?s|ed|ing?)$", "", word)
    return {word, stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem)} if stem != word else {word}


def _is_listed(text: str, things: Container[str]) -> bool:
    text = text.lower().replace("'", "")
    return any(
        form in things
        for form in (text, text + "s", text.removesuffix("s"), text.removesuffix("es"))
    )


def _is_verb(unit: Unit) -> bool:
    return unit.role == "verb" or unit.text.lower() in ("is", "are", "was", "were", "has", "just")
