"""What a page adds round a writer's sentences, in typed text and in any kind of file."""

import re
from collections import Counter
from contextlib import suppress

import msgspec

from bot.sources.documents.refusals import not_sentences
from bot.sources.left_out import leave_out

_TITLE_BLOCK = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?:#.*\n)*[\w-]+ *[:=](?s:.*?)\n(?:\1|\.\.\.) *$", re.MULTILINE
)
_CITATION = re.compile(
    r"\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[a-z]|note \d+|edit|[a-z ]{1,30} needed|wh[a-z]+\?)\]"
    r"(?:\s?:\s?\d{1,4}\b)?"
)
_LEADER = re.compile(r"\.(?: ?\.){4,200}+ *\d{1,4} *$", re.MULTILINE)
_SPEAKER = re.compile(
    r"\n[ \t]*+([A-Z][A-Z '-]{0,23}[A-Z](?=[.: ])|[A-Z][a-z]{0,14}(?: [A-Z][a-z]{1,14})?(?=:| \())"
    r"(?: \([^()\n]{1,40}\))?[.:](?=\s)"
)
_DROP_CAP = re.compile(r"\n\n([^\W\d_])\n+([^\W\d_]+)")
_TIMES = re.compile(r"\d\d:\d\d[.,]\d{3} --> ")


def tidy(text: str) -> str:
    _refuse_data(text)
    text = text.replace("\r\n", "\n") if "\r" in text else text
    text = _without(_CITATION, without_title_block(text), "citation mark")
    if _LEADER.search(text):
        leave_out("the contents")
        text = "\n".join(line for line in text.split("\n") if not _LEADER.search(line))
    return _join_drop_caps(_without_speakers("\n\n" + text)).strip("\n")


def without_title_block(text: str) -> str:
    return _without(_TITLE_BLOCK, text, "the title block")


def _without(pattern: re.Pattern[str], text: str, what: str) -> str:
    text, times = pattern.subn("", text)
    leave_out(what, times)
    return text


def _refuse_data(text: str) -> None:
    """Whatever its file is called."""
    if len(_TIMES.findall(text, 0, 2_000)) > 1:
        raise not_sentences("subtitles, with their times")
    if text.lstrip()[:1] in "[{":
        with suppress(msgspec.DecodeError, RecursionError):
            msgspec.json.decode(text)
            raise not_sentences("JSON data")


def _without_speakers(text: str) -> str:
    """In a play or an interview, a few names open line after line."""
    labels = Counter(_SPEAKER.findall(text))
    regulars = [times for times in labels.values() if times > 1]
    if len(regulars) < 2 or sum(regulars) < text.count("\n") / 20:
        return text
    leave_out("speaker label", labels.total())
    return _SPEAKER.sub("\n\n", text)


def _join_drop_caps(text: str) -> str:
    def joined(found: re.Match[str]) -> str:
        letter, rest = found.groups()
        if not (letter.isupper() and rest.islower()):
            return found[0]
        is_a_word = letter in "AI" and f" {rest} " in text[found.end() : found.end() + 50_000]
        return f"\n\n{letter}{' ' * is_a_word}{rest}"

    return _DROP_CAP.sub(joined, text)
