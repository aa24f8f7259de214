"""/model sources: who added what."""

from bot.core import Page
from bot.store.sources import SourceKind, SourceRow
from bot.ui import Card, Pen, page_buttons, plural

_SOURCES_A_PAGE = 15


def sources_card(pen: Pen, rows: list[SourceRow], number: int = 0) -> Card:
    page = Page.of(len(rows), _SOURCES_A_PAGE if pen.has_buttons else max(1, len(rows)), number)
    lines = []
    for row in page.cut(rows):
        facts = [
            row.kind
            if row.kind == SourceKind.ADJUSTMENT
            else f"{row.kind}, {plural(row.tokens, 'token')}",
            f"added by {pen.person(row.owner)}" if row.owner else "",
            f"weight {row.weight:,}" if row.weight != 1 else "",
        ]
        title = pen.bold(pen.text(row.title))
        lines += [f"{pen.fixed(f'#{row.id}')} {title}", pen.small(" · ".join(filter(None, facts)))]
    lines += ["", f"{plural(len(rows), 'source')}. {pen.command('model remove')} takes one out."]
    if page.pages > 1:
        lines.append(pen.small(page.label))
    shown = frozenset(row.id for row in page.cut(rows))
    data = {"sources": [row._asdict() for row in rows]}
    return Card("Sources", lines, page_buttons(page, "sources"), sources=shown, data=data)
