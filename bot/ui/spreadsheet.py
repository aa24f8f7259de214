"""CSV files in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# What a spreadsheet would run as a formula, or turn into a date, a time or another value.
_NOT_PLAIN_TEXT = re.compile(
    r"""\s*[=+\-@＝＋－＠] | (true|false)$ | [a-z]{3,9}[-/]\d
    | (?!(0|[1-9]\d{0,10})$) [$£€¥.]?\d [\d.,]* ([-/:%] | e\d | [ap]m$ | $)""",
    re.IGNORECASE | re.VERBOSE,
)


def text_cell(text: str) -> str:
    """A whole number is left alone, since a spreadsheet shows it as it is.

    >>> print(*map(text_cell, ["true", "3.10", "10%", "1,000", "$5", "5pm", "007", "12", "3rd"]))
    'true '3.10 '10% '1,000 '$5 '5pm '007 12 3rd
    """
    return "'" + text if _NOT_PLAIN_TEXT.match(text) else text


def csv_bytes(rows: Iterable[Sequence[str | int]]) -> bytes:
    """The byte order mark makes Excel read it as UTF-8."""
    file = io.StringIO()
    # All text is quoted, since some countries' spreadsheets would split it at a semicolon.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue().encode("utf-8-sig")
