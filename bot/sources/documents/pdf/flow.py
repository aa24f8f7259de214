"""Decides what comes between one printed line and the next: a space, a line end or a paragraph."""

from itertools import pairwise
from statistics import median_low

import regex

from bot.sources.documents.pdf.columns import PlacedLine, place_lines
from bot.sources.documents.pdf.lines import LINE_END_HYPHEN, Page
from bot.text import kinds

UNSPACED = rf"[{kinds.UNSPACED}{kinds.WIDE_MARKS}]"
NO_SPACE_AT_WRAP = regex.compile(rf"{UNSPACED}\n{UNSPACED}|\S\p{{Dash}}\n")
FIRST_WORD = regex.compile(rf"{UNSPACED}|\S+")
SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…:\p{Dash}][\p{Pe}\p{Quotation_Mark} ]*$")
BROKEN_WORD = regex.compile(rf"\w[-‐\u00ad{LINE_END_HYPHEN}]$")
BULLET = regex.compile(r"[•◦▪●○■\p{Private_Use}] *")
LIST_MARK = regex.compile(rf"^(?:{BULLET.pattern}|\d{{1,2}}[.)] +)")
USUAL_SPACING = 1.2


def flow_text(pages: list[Page]) -> str:
    lines = place_lines(pages)
    if not lines:
        return ""
    spacing = line_spacing(lines)
    spaced = has_spaced_paragraphs(lines, spacing)
    pieces = [LIST_MARK.sub("", lines[0].text)]
    for line, following in pairwise(lines):
        between = separator(line, following, spacing, spaced)
        text = LIST_MARK.sub("", following.text) if "\n" in between else following.text
        if between == LINE_END_HYPHEN and pieces[-1]:
            pieces[-1] = pieces[-1][:-1]
        pieces += (between, text)
    return "".join(pieces)


def separator(line: PlacedLine, following: PlacedLine, spacing: float, spaced: bool) -> str:
    finished = SENTENCE_END.search(line.text[-8:]) is not None
    runs_on = not finished and (following.text[0].islower() or line.text[-1] in ",;")
    resized = abs(following.size - line.size) > 0.1 * line.size
    if BROKEN_WORD.search(line.text[-2:]) and following.text[0].isalnum() and not resized:
        return LINE_END_HYPHEN
    if BULLET.match(following.text):
        return "\n\n"
    short = stops_short(line, following)
    # The gap in the middle of a sentence that fills its line is a picture, not a paragraph end.
    if (resized or has_gap_above(following, spacing)) and (short or not runs_on):
        return "\n\n"
    if following.indent > max(line.indent, 0) + 0.7 and (finished or short) and not runs_on:
        return "\n\n"
    if short:
        return "\n" if runs_on or (spaced and following.drop is not None) else "\n\n"
    joins_up = NO_SPACE_AT_WRAP.search(line.text[-2:] + "\n" + following.text[0])
    return "" if joins_up else " "


def stops_short(line: PlacedLine, following: PlacedLine) -> bool:
    """Whether the next word would easily have fitted, so that the line was ended on purpose."""
    word = FIRST_WORD.findall(following.text[:40])[0]
    letter_width = following.width / len(following.text)
    return line.room > 1.3 * letter_width * (len(word) + 1) + 1


def has_gap_above(line: PlacedLine, spacing: float) -> bool:
    return line.drop is not None and line.drop > spacing + 0.2


def line_spacing(lines: list[PlacedLine]) -> float:
    """The usual drop between two lines of one paragraph."""
    drops = [
        following.drop
        for line, following in pairwise(lines)
        if following.drop is not None
        and not stops_short(line, following)
        and not SENTENCE_END.search(line.text[-8:])
    ]
    closest = min((line.drop for line in lines if line.drop and line.drop >= 1), default=0)
    return median_low(drops) if drops else min(closest, 1.5) or USUAL_SPACING


def has_spaced_paragraphs(lines: list[PlacedLine], spacing: float) -> bool:
    """Whether gaps mark the paragraphs. If so, a short line with no gap after it is verse."""
    gaps = [
        has_gap_above(following, spacing)
        for line, following in pairwise(lines)
        if following.drop is not None and stops_short(line, following)
    ]
    return sum(gaps) > len(gaps) / 6
