"""Essays and answers: their headings stand apart, and their marks and references go."""

import re

from bot.sources.left_out import leave_out, without

# A short line with no stop, between the end of a sentence and the start of another.
_MAY_BE_TITLE = re.compile(r"\n(?<=[\n.!?]\n)(\w[^\n]{1,58}[\w)])[ \t]*\n(?=([\"“]?[A-Z].*))")
_LONGER_THAN_ANY_WRAPPED, _SHORTER_THAN_ANY_WRAPPED = 100, 40
_MARKDOWN_HEADING = re.compile(r"\n(?:#{1,6} (.+)|\*\*([^*\n]+)\*\*:?[ \t]*(?=\n))")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(https?://[^\s)]{1,2000}\)")
_MARKDOWN_ROW = re.compile(r"\n\|.*\|[ \t]*(?=\n|$)")
_REFERENCES = re.compile(
    r"\n[ \t#*\d.]*+(?i:references|reference list|works cited|bibliography|sources)"
    r"(?: \([^\n)]{1,30}\))?[ \t:*]*+\n"
)
_YEAR_OR_LINK = re.compile(
    r"\b(?:1[5-9]|20)\d\d\b|https?://|www\.|\bn\.d\.|(?i:accessed)|, page \d"
)
_AUTHOR = r"[A-Z][\w'’-]+(?: et al\.| (?:and|&) [A-Z][\w'’-]+)?"
_IN_TEXT_CITATION = re.compile(rf" \({_AUTHOR},? \d{{1,4}}(?:[-–]\d+|, pp?\. [\d–-]+)?\)")
_LAST_PAGES = 30_000  # characters


def with_titles_apart(text: str) -> str:
    def set_apart(found: re.Match[str]) -> str:
        title, below = found.groups()
        has_capitals = all(word[0].isupper() for word in title.split() if len(word) > 4)
        is_too_short_to_wrap = len(title) < _SHORTER_THAN_ANY_WRAPPED and len(below) > 60
        is_above_prose = len(below) > len(title) and (title.isupper() or re.search("[.!?]", below))
        is_title = (
            is_too_short_to_wrap
            or len(below) > _LONGER_THAN_ANY_WRAPPED
            or (has_capitals and is_above_prose and len(title) < _SHORTER_THAN_ANY_WRAPPED)
        )
        return f"\n\n{title}\n\n" if is_title else found[0]

    return _MAY_BE_TITLE.sub(set_apart, text)


def without_markdown(text: str) -> str:
    """As pasted from a chatbot. No word goes but a link's address."""
    text = _MARKDOWN_HEADING.sub(r"\n\n\1\2\n\n", text)
    text = _MARKDOWN_ROW.sub(lambda row: row[0].replace("|", "\n\n"), text)
    return without(_MARKDOWN_LINK, text, "the addresses of links", r"\1")


def without_references(text: str) -> str:
    """A last heading such as "Works Cited", if dates or links are on most lines below it."""
    *_, heading = None, *_REFERENCES.finditer(text, max(0, len(text) - _LAST_PAGES))
    if heading is None or not text[: heading.start()].strip():
        return text
    lines = text[heading.end() :].split("\n")
    entries = [at for at, line in enumerate(lines) if _YEAR_OR_LINK.search(line)]
    if not entries or len(entries) < sum(map(bool, lines[: entries[-1] + 1])) / 2:
        return text
    leave_out("the list of references")
    essay = without(_IN_TEXT_CITATION, text[: heading.start()], "citation mark")
    return "\n".join([essay, "", *lines[entries[-1] + 1 :]])
