"""What a message is about. There is no grammar here, only lists of words that are not things.

>>> subject_of("ugh i forgot my maths homework again")
'your maths homework'
>>> subject_of("hi there!"), topic_of("hi there!").value
('', 'greeting')
"""

import math
import re
import tomllib
from functools import cache
from importlib.resources import files

from bot.text.blank import DETERMINERS
from bot.text.tokens import split_words
from cogs.reply.topic import Topic

_SMALL_TALK = {
    Topic.THANKS: r"\b(thanks?|thx|ty|tysm|cheers|thank ?(you|u))\b",
    Topic.FAREWELL: r"\b(by+e+|goodbye|cya|see (you|ya|u)|good ?night|^night|"
    r"gn|gtg|g2g|gotta go|brb)\b",
    Topic.ITSELF: r"\b(who|what) (are|r|even are|made|built) (you|u)\b|"
    r"\b(are|r) (you|u) "
    r"(an? |even |actually |just )*(real|human|bot|robot|ai|alive|person|chatgpt|sentient)\b|"
    r"\b(your|ur) (name|age)\b|what (can|do) (you|u) (even )?do|"
    r"how old (are|r) (you|u)|\b(you|u) (even |ever )?(have feelings|sleep)",
    Topic.GREETING: r"\b(hi+|hiya|he+y+a?|hello+|yo+|sup|wass?up|howdy|what'?s up|gm|morning|"
    r"good (afternoon|evening)|how (are|r) (you|u)|how'?s it going)\b",
}
_BEFORE_A_SUBJECT = frozenset(
    "about abt like love hate of play playing watch watching eat eating want need".split()
)
_LONGEST_PHRASE, _LONGEST_WORD = 3, 30


def topic_of(message: str) -> Topic:
    """A question about the bot comes first. Other small talk gives way to a subject."""
    topic = small_talk_in(message)
    return Topic.SUBJECT if topic is not Topic.ITSELF and subject_of(message) else topic


def small_talk_in(message: str) -> Topic:
    found = [topic for topic, said in _SMALL_TALK.items() if re.search(said, message.lower())]
    return Topic.ITSELF if Topic.ITSELF in found else next(iter(found), Topic.CHAT)


def character_in(message: str, characters: list[str]) -> str:
    """
    >>> character_in("is mr. darcy rich?", ["mr darcy"])
    'Mr Darcy'
    """
    words = " ".join(re.findall(r"\w+", message.lower()))
    return next((name.title() for name in characters if f" {name} " in f" {words} "), "")


def subject_of(message: str) -> str:
    """The likeliest phrase, turned round: "my cat" is "your cat"."""
    words = split_words(message.lower() if message.isupper() else message)
    best, best_score, at = "", -math.inf, 0
    while at < len(words):
        before = words[at - 1].lower() if at else ""
        phrase = _phrase_at(words, at, before in DETERMINERS)
        if phrase:
            score = _promise(phrase, words[max(0, at - 2) : at], words[at + len(phrase) :]) - at / 3
            if score > best_score:
                best, best_score = " ".join([DETERMINERS.get(before, ""), *phrase]).strip(), score
        at += len(phrase) or 1
    return best


def _phrase_at(words: list[str], start: int, has_determiner: bool) -> list[str]:
    """Some describing words, and then some things."""
    phrase: list[str] = []
    things = 0
    for word in words[start : start + _LONGEST_PHRASE + 1]:
        role = _role(word.lower())
        follows_determiner = has_determiner and not things
        if role == "thing" or (
            role == "either" and (follows_determiner or (things and word[-1] != "s"))
        ):
            things += 1
        elif not (role == "describing" and follows_determiner):
            break
        phrase.append(word if word[1:] != word[1:].lower() or start else word.lower())
    return phrase[-_LONGEST_PHRASE:] if things else []


def _promise(phrase: list[str], before: list[str], after: list[str]) -> float:
    previous = before[-1].lower() if before else ""
    score = 2.0 * (previous in DETERMINERS) + (previous in ("my", "our")) + len(phrase) / 2
    score += 1.5 * (not _BEFORE_A_SUBJECT.isdisjoint(map(str.lower, before)))
    score += 2 * (bool(after) and _is_verb(after[0].lower()))
    score -= 2 * (
        previous in DETERMINERS and before[0].lower() in ("in", "on", "at", "with", "from")
    )
    score -= 3 * (
        previous in ("i", "you", "u", "we", "so", "im", "i'm", "be", "too", "gonna", "wanna")
    )
    return score - 2 * phrase[-1].endswith("ing") - 3 * (_role(phrase[-1].lower()) == "either")


def _is_verb(word: str) -> bool:
    return word in ("is", "are", "was", "were", "has", "just") or _role(word) == "verb"


def _role(word: str) -> str:
    """Links, mentions, emoji, numbers and masked words are never things."""
    if len(word) > _LONGEST_WORD or not re.fullmatch(r"[^\W\d_][\w'-]*|\d[a-z]{2,}", word):
        return "other"
    roles = _listed()
    unstretched = re.sub(r"(.)\1+$|(.)\2{2,}", r"\1\2", word)
    for form in (word.replace("'", ""), unstretched):
        if form in roles:
            return roles[form]
    stem = re.sub(r"(?<=..)(e?s|ed|ing?)$", "", word)
    for form in (stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem)) if stem != word else ():
        if roles.get(form) in ("verb", "either"):
            return roles[form] if word.endswith("s") else "verb"
    return "describing" if re.fullmatch(r".{3,}(ly|[^e]ed|ous|ful|iest)", word) else "thing"


@cache
def _listed() -> dict[str, str]:
    lists = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
    return {word: role for role, words in lists.items() for word in words.split()}
