"""/model export"""

from bot.ui import Button, Card, File, Pen

_ABOUT = {
    "csv": "The two tables, a row for each n-gram. Rows that begin with <s> count how sentences "
    "open, and </s> is an invisible full stop. A word that a spreadsheet would take for a formula "
    "or a date has an apostrophe before it.",
    "arpa": "The smoothed trigram model in the ARPA format, which KenLM and other toolkits read.",
}


def export_card(pen: Pen, form: str, files: dict[str, bytes], source: str = "") -> Card:
    lines = [
        pen.escape(_ABOUT[form]),
        *(pen.small(f"{name}: {len(data) / 1000:,.1f} kB") for name, data in files.items()),
    ]
    other = "arpa" if form == "csv" else "csv"
    button = Button(f"Get it as {other.upper()}", "export", (other, source))
    return Card("Export", lines, [button], files=[File(*file) for file in files.items()])
