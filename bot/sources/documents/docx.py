"""Word documents. Headers, footers, comments and notes are in other parts, which go unread."""

import re

from bot.sources.documents.archive import Archive
from bot.sources.documents.markup import Dialect
from bot.sources.documents.paragraphs import join_typed_paragraphs

DROPPED_TAGS = {
    "del",
    "moveFrom",
    "pPr",  # Layout, whose tab stops look like tabs.
    "Fallback",  # A second copy of each text box, for old versions of Word.
    "oMath",
    "rt",
}
# Word names a style in the language that it was installed in.
CONTENTS_STYLE = re.compile(r"(?i)TOC(\d|Heading)|(Verzeichnis|TDC|TM|Sommario|Inhopg)\d")
WORD = Dialect(
    paragraphs={"p"},
    characters={"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"},
    is_dropped=lambda tag, _: tag in DROPPED_TAGS,
    text_only_in="t",
    is_contents=lambda tag, attributes: (
        tag == "pStyle" and any(map(CONTENTS_STYLE.match, attributes.values()))
    ),
)


def read_archive(archive: Archive) -> str:
    # The body is not always word/document.xml: Word on the web writes document2.xml.
    links = archive.elements("_rels/.rels", "Relationship")
    targets = {link["Type"].rpartition("/")[2]: link["Target"] for link in links}
    body = targets["officeDocument"].lstrip("/")
    return join_typed_paragraphs(archive.paragraphs(body, WORD))
