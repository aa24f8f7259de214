"""CSV files in which a user's text stays text."""

import re

# What a spreadsheet would run as a formula, or turn into a date, a time or another number.
_NOT_PLAIN_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|\d+[-/:]|0\d|\d+e\d|[a-z]{3,9}[-/]\d")


def text_cell(word: str) -> str:
    if _NOT_PLAIN_TEXT.match(word):
        word = "'" + word
    return word if word.isalnum() else '"' + word.replace('"', '""') + '"'
