"""Which module reads a file. Its first bytes count for more than its name."""

import re
from pathlib import PurePath

READER_BY_SIGNATURE = {
    b"%PDF-": "pdf",
    b"PK\x03\x04": "zipped",
    b"{\\rtf": "rtf",
    b"\xd0\xcf\x11\xe0": "old_office",
    b"From: <Saved by": "mhtml",
    b"MIME-Version:": "mhtml",
}
READER_BY_SUFFIX = {
    ".docx": "zipped",
    ".epub": "zipped",
    ".htm": "html",
    ".html": "html",
    ".markdown": "markdown",
    ".md": "markdown",
    ".mht": "mhtml",
    ".mhtml": "mhtml",
    ".odt": "zipped",
    ".pdf": "pdf",
    ".rtf": "rtf",
    ".svg": "html",  # Which drops pictures, so that their code is not taken for text.
    ".xhtml": "html",
}
DATA_BY_SUFFIX = {
    **dict.fromkeys((".csv", ".tsv"), "a table of data"),
    **dict.fromkeys((".json", ".jsonl"), "JSON data"),
    **dict.fromkeys((".srt", ".vtt", ".ass", ".sbv"), "subtitles, with their times"),
}
WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype\s+)?html\b", re.IGNORECASE)


def choose_reader(name: str, data: bytes) -> str:
    """The name of a module in this package that has a function `read(data) -> str`."""
    for signature, reader in READER_BY_SIGNATURE.items():
        if data.startswith(signature):
            return reader
    otherwise = "html" if WEB_PAGE.match(data[:1024]) else "plain"
    return READER_BY_SUFFIX.get(PurePath(name).suffix.lower(), otherwise)
