"""Tags to paragraphs. HTML, Word and OpenDocument differ only in which tags do what."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass

from bot.sources.left_out import leave_out

Attributes = Mapping[str, str]
SOURCE_LINE_END = re.compile(r"[\r\n]")


@dataclass(frozen=True)
class Dialect:
    paragraphs: Set[str]
    characters: Mapping[str, str]  # Tags that stand for a character, such as a line break.
    is_dropped: Callable[[str, Attributes], bool]  # True drops all that is inside the tag too.
    keeps_line_ends: Set[str] = frozenset()
    text_only_in: str | None = None
    is_contents: Callable[[str, Attributes], bool] = lambda tag, _: False  # of this paragraph


class ParagraphCollector:
    """Receives tags from an XML or HTML parser. No tree is built, which saves memory."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.paragraphs: list[str] = []
        self.pieces: list[str] = []
        self.tag = ""
        self.dropped_depth = 0
        self.verbatim_depth = 0
        self.in_contents = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.tag = tag = without_namespace(tag)
        self.in_contents |= self.dialect.is_contents(tag, attributes)
        if self.dropped_depth or self.dialect.is_dropped(tag, attributes):
            self.dropped_depth += 1
            return
        self.verbatim_depth += tag in self.dialect.keeps_line_ends
        if tag in self.dialect.characters:
            self.pieces.append(self.dialect.characters[tag])
        elif tag in self.dialect.paragraphs:
            if any(map(str.strip, self.pieces)):
                self.end_paragraph()
            self.pieces.clear()  # Space between tags is not an empty paragraph.

    def data(self, text: str) -> None:
        if not self.dropped_depth and self.dialect.text_only_in in (None, self.tag):
            self.pieces.append(text if self.verbatim_depth else SOURCE_LINE_END.sub(" ", text))

    def end(self, tag: str) -> None:
        self.tag = ""
        if self.dropped_depth:
            self.dropped_depth -= 1
            return
        tag = without_namespace(tag)
        self.verbatim_depth -= tag in self.dialect.keeps_line_ends
        if tag in self.dialect.paragraphs:
            self.end_paragraph()

    def end_paragraph(self) -> None:
        leave_out("the contents", self.in_contents)
        self.paragraphs.append("" if self.in_contents else "".join(self.pieces))
        self.in_contents = False
        self.pieces.clear()

    def close(self) -> list[str]:
        self.end_paragraph()
        return self.paragraphs


def without_namespace(tag: str) -> str:
    return tag.rpartition("}")[2]
