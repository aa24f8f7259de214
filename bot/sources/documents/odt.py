"""OpenDocument text. Headers and footers are in another part, which goes unread."""

from bot.sources.documents.archive import Archive
from bot.sources.documents.markup import Dialect
from bot.sources.documents.paragraphs import join_typed_paragraphs
from bot.sources.documents.refusals import locked

DROPPED_TAGS = {
    *("annotation", "note", "tracked-changes", "ruby-text", "number", "page-number"),
    *("automatic-styles", "table-of-content-source", "forms", "scripts", "binary-data"),
    *("title", "desc"),  # Descriptions of pictures.
}
OPEN_DOCUMENT = Dialect(
    paragraphs={"p", "h"},
    characters={"line-break": "\n", "tab": " ", "s": " "},
    is_dropped=lambda tag, _: tag in DROPPED_TAGS,
    is_contents=lambda tag, attributes: (
        tag == "p" and any(v.startswith("Contents_20_") for v in attributes.values())
    ),
)


def read_archive(archive: Archive) -> str:
    if archive.elements("META-INF/manifest.xml", "encryption-data"):
        raise locked()
    return join_typed_paragraphs(archive.paragraphs("content.xml", OPEN_DOCUMENT))
