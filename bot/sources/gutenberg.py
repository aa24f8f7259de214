"""A Project Gutenberg file, without what Gutenberg and the printer added to the book."""

import re

from bot.sources.left_out import leave_out, without

_START = re.compile(
    r"S(?:TART OF TH(?:E|IS) PROJECT GUTENBERG E(?:BOOK|TEXT)(?:[^*]{0,300}\*+|.*)"
    r"|MALL PRINT!.{0,80}\*END\*)"  # as headers ended until 2003
)
_END = re.compile(
    r"E(?:ND OF TH(?:E|IS) PROJECT GUTENBERG E|nd(?<![^\n]End) of (?:the |this )?Project Gutenberg)"
)
_NUMBER = re.compile(r"(?i)\[e-?(?:book|text) #(\d{1,7})\]|GUTENBERG EBOOK (\d{1,7}) ")
_HEADER_SIZE = 20_000
# Captions hold brackets of their own. The bounds keep an unclosed one from swallowing the book.
_NOTE = re.compile(
    r"\[_?(?:Illustration|Transcriber|Sidenote|Footnote|Copyright)"
    r"[^\[\]]{0,3000}+(?:\[[^\[\]]{0,300}+\][^\[\]]{0,1000}+){0,3}+\]"
    r"|\[(?=[^\[\]]{0,200}\beditions?\b)[^\[\]]{0,400}+\]"  # an editor's remark
)
_NOTE_HEADING = re.compile(r"(?i)[\W_]*transcriber(?:'s|’s|s')? (?:note|comment|change)s?")
_BRACKETED_NOTE = re.compile(r"(?i)\[_?transcriber\S{0,2}\s+note[^\[\]]{0,1000}+\]")
_ABOUT_THE_PRINTING = re.compile(
    r"(?i)\b(?:p(?:age|g?\.) ?\d|typo|errors?\b|errata|spelling|hyphen|punctuation|italics|"
    r"misprint|(?:changed|corrected|amended) to|the original\b|e-?(?:book|text))"
)
_LAYOUT_MARK = re.compile(r"/\* (?:NIND|RIGHT|CENTER)\b")  # left behind by proofreaders
_CREDIT = re.compile(
    r"(?i)\A\s*(?:produced by|transcribed|transcriber|special thanks)"
    r"|project gutenberg|\be-?text\b|proofread"
)
_NUMERAL = r"(?:\d{1,3}|[IVXLC]{1,9})"
_HEADING = re.compile(
    rf"""(?: (?:CHAPTER|Chapter|VOLUME|Volume|BOOK|PART|ADVENTURE|STAVE) [ ]?
             (?:{_NUMERAL}|[A-Z][A-Za-z-]+ (?=[.:]|$)|THE[ ][A-Z]+) \b (?:[.:—-].*|\s+[A-Z].*)?
           | {_NUMERAL} \.? | {_NUMERAL} \. \s+ [A-Z].*[^.!?,;:"”]
           | (?:THE[ ]END|The[ ]End|FINIS|Finis|CONTENTS|Contents) \.?
           | \(? (?i:end[ ]of[ ](?:the[ ]\w+[ ])?vol) .{{0,12}} )""",
    re.VERBOSE,
)
_MAY_BE_HEADING = re.compile(
    r"\s*+(?:[\d(]|[A-Z]{2}|[IVXLC]\b|Chap|Vol|Fin|Con|The End|[Ee]nd )"
).match
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)++")
_LONGEST_HEADING = 100


def is_whole_book(text: str) -> bool:
    start = _START.search(text, 0, _HEADER_SIZE)
    return bool(start and _END.search(text, start.end()))


def book_number(text: str) -> int | None:
    found = _NUMBER.search(text, 0, _HEADER_SIZE)
    return int(found[1] or found[2]) if found else None


def strip_gutenberg(text: str, opens: str = "", closes: str = "") -> str:
    """Any other text comes back as it is.

    `opens` and `closes` are the author's first and last words, if the catalogue knows them. An
    edition in which they are not found keeps its preface, and loses the rest all the same.
    """
    if not _START.search(text, 0, _HEADER_SIZE):
        return text
    leave_out("the Gutenberg header, licence and headings")
    # Several books may have been pasted into one file.
    books = _START.split("\n".join(text.splitlines()))[1:]
    if len(books) > 1:
        opens = closes = ""
    return "\n\n".join(_clean_book(book, opens, closes) for book in books)


def _clean_book(book: str, opens: str, closes: str) -> str:
    if end := _END.search(book):
        book = book[: end.start()].rstrip("* \n")
    book = without_transcribers_notes(_without_notes(_LAYOUT_MARK.sub("", book)))
    paragraphs = _BLANK_LINES.split(book)
    paragraphs[:12] = [each for each in paragraphs[:12] if not _CREDIT.search(each)]
    book = "\n\n".join(
        each for each in paragraphs if not (_MAY_BE_HEADING(each) and _is_heading(each))
    )
    if opens and (first := _phrase(opens).search(book)):
        book = book[first.start() :]
    if closes and (last := list(_phrase(closes).finditer(book, max(0, len(book) - 50_000)))):
        book = book[: last[-1].end()]
    return book


def without_transcribers_notes(text: str) -> str:
    """The paragraph that says so, and those after it that are about the printing."""
    if "ranscriber" not in text and "RANSCRIBER" not in text:
        return text
    text = without(_BRACKETED_NOTE, text, "the transcriber's notes")
    kept, is_in_a_note, is_due = [], False, False
    for paragraph in _BLANK_LINES.split(text):
        heading = _NOTE_HEADING.match(paragraph)
        goes_on = is_due or (is_in_a_note and _ABOUT_THE_PRINTING.search(paragraph))
        is_in_a_note = bool(heading or goes_on)
        is_due = heading is not None and not re.search(r"[^\W_]", paragraph[heading.end() :])
        if is_in_a_note:
            leave_out("the transcriber's notes")
        else:
            kept.append(paragraph)
    return "\n\n".join(kept)


def _without_notes(book: str) -> str:
    """A picture may stand in the middle of a sentence, which then has to be joined up again."""
    parts = [part for part in map(str.strip, _NOTE.split(book)) if part]
    return "".join(("\n" if part[0].islower() else "\n\n") + part for part in parts)


def _is_heading(paragraph: str) -> bool:
    """One heading with its title, or a table of contents, which is nothing but headings."""
    first = paragraph.lstrip()[: _LONGEST_HEADING + 1].partition("\n")[0].rstrip()
    if len(first) > _LONGEST_HEADING or not _HEADING.fullmatch(first):
        return False
    lines = [line.strip() for line in paragraph.strip().splitlines()]
    has_title = first[:4].lower() in ("chap", "volu", "book", "part") and len(lines) == 2
    return has_title or all(map(_HEADING.fullmatch, lines))


def _phrase(words: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, words.split())))
