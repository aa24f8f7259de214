"""Markdown, by way of HTML."""

import pyromark
from pyromark import Options

from bot.sources.documents import plain
from bot.sources.documents.html import html_to_text
from bot.sources.tidying import without_title_block

EXTENSIONS = (
    Options.ENABLE_FOOTNOTES
    | Options.ENABLE_GFM
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TABLES
    | Options.ENABLE_TASKLISTS
)


def read(data: bytes) -> str:
    # The parser's own option would also swallow a scene that stands between two --- rules.
    source = without_title_block("\n".join(plain.read(data).splitlines()))
    html = pyromark.html(source, options=EXTENSIONS).replace("<br />\n", "\n")
    # Line ends are kept, since people write verse in Markdown as they do in plain text.
    return html_to_text(html, keeps_line_ends={"p", "pre"})
