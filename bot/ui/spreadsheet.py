"""CSV files in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# What a spreadsheet would run as a formula, or turn into a date, a time or another number.
_NOT_PLAIN_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|\d+[-/:]|0\d|\d+e\d|[a-z]{3,9}[-/]\d")


def text_cell(text: str) -> str:
    return "'" + text if _NOT_PLAIN_TEXT.match(text) else text


def csv_bytes(rows: Iterable[Sequence[str | int]]) -> bytes:
    """The byte order mark makes Excel read it as UTF-8."""
    file = io.StringIO()
    # All text is quoted, since some countries' spreadsheets would split it at a semicolon.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue().encode("utf-8-sig")
