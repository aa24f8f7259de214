"""What a page adds round a writer's sentences, in typed text and in any kind of file."""

import re
from contextlib import suppress

import msgspec

from bot.errors import UserError
from bot.sources.documents.refusals import not_sentences
from bot.sources.essays import with_titles_apart, without_markdown, without_references
from bot.sources.gutenberg import without_transcribers_notes
from bot.sources.left_out import leave_out, without
from bot.sources.performances import without_sections, without_speakers, without_times

_TITLE_BLOCK = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?:#.*\n)*[\w-]+ *[:=](?s:.*?)\n(?:\1|\.\.\.) *$", re.MULTILINE
)
_CITATION = re.compile(
    r"\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[a-z]|note \d+|edit|[a-z ]{1,30} needed|wh[a-z]+\?)\]"
    r"(?:\s?:\s?\d{1,4}\b)?"
)
_LEADER = re.compile(r"\.(?: ?\.){4,200}+ *\d{1,4} *$", re.MULTILINE)
_DROP_CAP = re.compile(r"\n\n([^\W\d_])\n+([^\W\d_]+)")
_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{2,4}"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
# A name with the time at which it wrote, in the orders that chat programs use.
_CHAT_LINE = re.compile(
    rf"""^(?: \W{{0,2}} {_DATE} ,?\s {_CLOCK} \]? \s [^:\n]{{1,40}}:
            | \[{_CLOCK}\] (?: (?<=[Mm]\]) \s \w | (?:\s[A-Z][\w-]+){{2}} $ )
            | {_CLOCK} \s+ From \s [^:\n]{{1,60}}:
            | [\w.]{{2,32}} \s—\s (?:(?:Today\sat|Yesterday\sat|{_DATE},?)\s)? {_CLOCK} $ )""",
    re.MULTILINE | re.VERBOSE,
)
_TIMES = re.compile(r"\d\d:\d\d[.,]\d{3} --> ")


def tidy(text: str) -> str:
    _refuse_data(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    text = without(_CITATION, without_title_block(text), "citation mark")
    if _LEADER.search(text):
        leave_out("the contents")
        text = "\n".join(line for line in text.split("\n") if not _LEADER.search(line))
    text = "\n\n" + text
    for step in (
        without_transcribers_notes,
        without_references,
        without_times,
        without_sections,
        without_markdown,
        without_speakers,
        with_titles_apart,
        _join_drop_caps,
    ):
        text = step(text)
    return text.strip("\n")


def without_title_block(text: str) -> str:
    return without(_TITLE_BLOCK, text, "the title block")


def _refuse_data(text: str) -> None:
    """Whatever its file is called."""
    if len(_TIMES.findall(text, 0, 2_000)) > 1:
        raise not_sentences("subtitles, with their times")
    if len(_CHAT_LINE.findall(text, 0, 2_000)) > 2:
        raise UserError(
            "This looks like a chat export, with people's names and times. Prattle does not learn "
            "from chats. Send some writing of your own instead."
        )
    if text.lstrip()[:1] in "[{":
        with suppress(msgspec.DecodeError, RecursionError):
            msgspec.json.decode(text)
            raise not_sentences("JSON data")


def _join_drop_caps(text: str) -> str:
    def joined(found: re.Match[str]) -> str:
        letter, rest = found.groups()
        if not (letter.isupper() and rest.islower()):
            return found[0]
        is_a_word = letter in "AI" and f" {rest} " in text[found.end() : found.end() + 50_000]
        return f"\n\n{letter}{' ' * is_a_word}{rest}"

    return _DROP_CAP.sub(joined, text)
