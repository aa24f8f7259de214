"""Plays, songs and transcripts: what is said stays, and who says it, or when, goes.

Each function takes a text that begins with a line end, so that a pattern can find lines quickly.
"""

import re
from collections import Counter

from bot.sources.left_out import without

_SAMPLE = 50_000  # characters
_CAPITALS = r"[A-Z][A-Z '-]{0,23}[A-Z](?: \d\d?)?"
_NAME = r"[A-Z][a-z]{0,14}(?: [A-Z][a-z]{1,14}| \d\d?)?"
_TITLE = r"(?:(?i:mr|mrs|ms|dr)\.? )?"
_ASIDE = r"(?: \([^()\n]{1,40}\))?"
_SPEAKER = re.compile(
    rf"\n[ \t]*+({_TITLE}(?:{_CAPITALS}(?=[.: ])|{_NAME}(?=:| \())){_ASIDE}[.:](?=\s)"
)
# A name alone on its line, with the speech straight under it.
_SPEAKER_ABOVE = re.compile(
    rf"\n[ \t]*+({_TITLE}(?:{_CAPITALS}|(?<=\n\n){_NAME})){_ASIDE}[.:]?[ \t]*+(?=\n[ \t]*+\S)"
)
_TALK = re.compile(r"[?!]|\b[Yy]ou\b")  # which a list of "Pros:" and "Cons:" seldom has
_DIRECTION = re.compile(r"\n[ \t]*+(?:\([a-z][^()\n]{1,60}\)|(?:INT|EXT)\.[^a-z\n]+)[ \t]*+(?=\n)")
_SECTION = re.compile(
    r"""\n [ \t]*+ [\[(*]* (?:Final[ ]|Repeat[ ])?
    (?i:(?:pre-?[ ]?|post-)?chorus|verse|bridge|intro|outro|hook|refrain|interlude
        |instrumental(?:[ ]break)?)
    (?: [ ] (?:[x×]?\d\d?[x×]?|(?i:one|two|three)|\([x×]\d\)) )* (?: :[^\]\n]{1,40}(?=\]) )?
    [\])*:]* (?:[ ]\(?[x×]\d\)?)? [ \t]*+ (?=\n|$)""",
    re.VERBOSE,
)
_TIME = r"\d{1,2}:\d\d(?::\d\d)?"
_STAMP = re.compile(rf"[\[(]{_TIME}[\])]|^[ \t]*{_TIME}(?: [-–] )?(?=\s)", re.MULTILINE)
_STAMP_ALONE = re.compile(rf"\n[ \t]*{_TIME}[ \t]*(?=\n)")
_FROM_THE_START = re.compile(r"[\[(\n]0?0:\d\d")  # no timetable begins at midnight
_SOUND = re.compile(r"\[(?i:music|applause|laughter|inaudible)\]")


def without_times(text: str) -> str:
    if not _FROM_THE_START.search(text, 0, 500) or len(_STAMP.findall(text, 0, 20_000)) < 3:
        return text
    text = without(_STAMP_ALONE, text, "the times")
    text = without(_STAMP, text, "the times").replace(" :", ":")
    return without(_SOUND, text, "sound label")


def without_sections(text: str) -> str:
    """A lone "Bridge" may be somebody's word, unless it is in brackets."""
    labels = _SECTION.findall(_sample_of(text))
    if len(labels) < 2 and not any("[" in label for label in labels):
        return text
    return without(_SECTION, text, "section label", "\n")


def without_speakers(text: str) -> str:
    """In a play or an interview, a few names open line after line."""
    for pattern in (_SPEAKER_ABOVE, _SPEAKER):
        sample = _sample_of(text)
        regulars = [times for times in Counter(pattern.findall(sample)).values() if times > 1]
        is_a_cast = len(regulars) > 1 and sum(regulars) >= sample.count("\n") / 20
        if is_a_cast and _TALK.search(text):
            text = without(_DIRECTION, text, "stage direction")
            text = without(pattern, text, "speaker label", "\n\n")
    return text


def _sample_of(text: str) -> str:
    """A long text's middle pages are enough to tell what it is."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    return text[start : start + _SAMPLE]
