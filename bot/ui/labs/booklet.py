"""/lab booklet"""

from bot.labs.booklet import COLUMNS, LINES_A_COLUMN, Booklet
from bot.steering.options import TABLE_NAMES
from bot.ui import Card, Document, Pen, plural


def booklet_card(pen: Pen, booklet: Booklet) -> Card:
    was_cut = booklet.pages < booklet.uncut_pages
    cut = f"It is cut to the start of the text: all of it would take {booklet.uncut_pages:,} pages."
    lines = [
        f"{plural(booklet.pages, 'page')}: one of instructions, and then "
        f"{plural(len(booklet.entries), 'context')} with their dice ranges.",
        *([cut] if was_cut else []),
        "",
        pen.bold("What to notice"),
        "With this and ten-sided dice you can write sentences with no computer. The booklet is "
        + ("a whole model of that part of the text" if was_cut else "the whole model")
        + ": nothing else is hidden in the machine.",
    ]
    rows = _rows(pen, booklet)
    columns = [rows[at : at + LINES_A_COLUMN] for at in range(0, len(rows), LINES_A_COLUMN)]
    pages = [columns[at : at + COLUMNS] for at in range(0, len(columns), COLUMNS)]
    data = {"model": TABLE_NAMES[booklet.order], "pages": pages, "note": cut if was_cut else ""}
    return Card(
        "A model that runs on dice",
        lines,
        document=Document("booklet.pdf", "booklet", data),
    )


def _rows(pen: Pen, booklet: Booklet) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for entry in booklet.entries:
        for place, (token, dice) in enumerate(zip(entry.tokens, entry.ranges, strict=True)):
            *context, word = pen.labels([*entry.context, token], 30)
            roll = "always" if len(entry.tokens) == 1 else str(dice)
            rows.append(
                {"label": " ".join(context), "roll": roll, "word": word, "opens": place == 0}
            )
    return rows
