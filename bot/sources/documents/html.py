"""Web pages, and the HTML inside EPUB books and Markdown."""

import re
from collections.abc import Set

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bot.errors import UserError
from bot.sources.documents import plain
from bot.sources.documents.markup import Attributes, Dialect, ParagraphCollector
from bot.sources.documents.paragraphs import join_paragraphs
from bot.sources.left_out import leave_out

PARAGRAPH_TAGS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div"),
    *("dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr"),
    *("legend", "li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "ul"),
}
DROPPED_TAGS = {
    *("audio", "button", "canvas", "dialog", "footer", "iframe", "math", "nav", "noscript"),
    *("script", "select", "style", "svg", "template", "textarea", "title", "video"),
    *("del", "rp", "rt"),  # Deleted words, and readings printed above Japanese words.
}
# By role or class, and what each is called in /train's reply.
DROPPED_PARTS = {
    "the menus": "banner contentinfo navigation search catlinks navbox mw-jump-link mw-editsection",
    "the contents": "toc landmarks loi",
    "the publisher's pages": "cover titlepage halftitlepage imprint colophon copyright-page",
    "the notes": """footnote footnotes endnote endnotes references footnote-definition transnote
        tnote hatnote infobox""",
    "citation mark": "noteref fnanchor reference footnote-ref footnote-reference",
    "speaker label": "speaker z3998:persona",
    "page number": "pagebreak pagenum pageno",
}
PART_NAMES = {mark: name for name, marks in DROPPED_PARTS.items() for mark in marks.split()}
# As a class, each of these may mean anything.
ONLY_AS_ROLES = {"banner", "search", "cover", "navigation", "footnote", "endnote", "titlepage"}
# EPUB is XHTML, whose <script/> an HTML parser would take to run to the end of the page.
SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)\b([^<>]*)/>", re.IGNORECASE)
# A script or a comment is passed over whole, since a < in it is no tag.
TAG = re.compile(
    r"""< (?: !--.*?(?:-->|\Z) | (script|style)\b.*?(?:</\1|\Z)
          | (?P<closes>/?) (?P<name>[a-z][^\s/<>]*) )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
DEEPEST = 5_000
# These hold nothing, or the next of their kind closes them.
NEVER_NESTED = set(
    """a area base br col dd dt embed hr img input li link meta option p param rp rt source td th tr
    track wbr""".split()
)


def read(data: bytes) -> str:
    return html_to_text(plain.read(data))


def html_to_text(html: str, keeps_line_ends: Set[str] = frozenset({"pre"})) -> str:
    dialect = Dialect(PARAGRAPH_TAGS, {"br": "\n"}, is_dropped, keeps_line_ends)
    html = SELF_CLOSED.sub(r"<\1\2></\1>", html)
    _check_nesting(html)
    page = LexborHTMLParser(html)
    collector = ParagraphCollector(dialect)
    # A stack rather than recursion, since unclosed tags can nest thousands deep.
    pending: list[LexborNode | str | None] = [_content_of(page)]
    while pending:
        match node := pending.pop():
            case str():
                collector.end(node)
            case LexborNode(is_text_node=True):
                collector.data(node.text_content or "")
            case LexborNode(is_element_node=True, tag=str(tag)):
                collector.start(tag, {name: value or "" for name, value in node.attributes.items()})
                pending += (tag, *reversed(list(node.iter(include_text=True))))
    return join_paragraphs(collector.close())


def _check_nesting(html: str) -> None:
    """The parser's time grows with the square of the depth."""
    still_open: list[str] = []
    for tag in TAG.finditer(html):
        name = (tag["name"] or "").lower()
        if tag["closes"] and name in still_open:
            while still_open.pop() != name:
                pass
        elif name and not tag["closes"] and name not in NEVER_NESTED:
            still_open.append(name)
        if len(still_open) > DEEPEST:
            raise UserError(
                f"This file has parts inside parts more than {DEEPEST:,} deep, which is the "
                "limit. Copy its sentences into a text file, and send that."
            )


def _content_of(page: LexborHTMLParser) -> LexborNode | None:
    """The part that the page marks as its own text, less the notes' numbers."""
    for link in page.css('sup > a[href*="#"], a[href*="#"] > sup'):
        if len(link.text()) <= 5:
            link.attrs["class"] = "noteref"
    for name in page.css("blockquote footer"):  # whose words they are
        name.unwrap()
    for selector in ("#mw-content-text", "main"):
        if len(found := page.css(selector)) == 1 and found[0].text().strip():
            leave_out(
                "the menus",
                len(found[0].text()) < len(page.body.text().strip()) if page.body else 0,
            )
            return found[0]
    return page.body


def is_dropped(tag: str, attributes: Attributes) -> bool:
    if not attributes:
        leave_out("the menus", tag in ("nav", "footer"))
        return tag in DROPPED_TAGS
    classes = set(attributes.get("class", "").split())
    if "pg-boilerplate" in classes:
        return False  # Gutenberg's footer holds the line that marks the book's end.
    roles = f"{attributes.get('role', '')} {attributes.get('epub:type', '')}".replace("doc-", "")
    marks = {*roles.split(), *(() if tag == "body" else classes - ONLY_AS_ROLES)}
    if tag in ("b", "i", "em", "abbr"):  # a name inside a stage direction
        marks.discard("z3998:persona")
    if part := next((PART_NAMES[mark] for mark in sorted(marks) if mark in PART_NAMES), None):
        leave_out(part)
        return True
    is_hidden = "hidden" in attributes or "display:none" in attributes.get("style", "").replace(
        " ", ""
    )
    return tag in DROPPED_TAGS or (is_hidden and tag != "body")
