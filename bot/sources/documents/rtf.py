"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

from bot.sources.documents.paragraphs import join_typed_paragraphs
from bot.sources.documents.refusals import damaged

PARAGRAPH_END = "\u2029"
DROP_GROUP = "\\*"
# striprtf would write paragraphs as lines and cells with bars between them,
# and keep list numbers, tracked deletions and the addresses of links.
REWRITES = {
    **dict.fromkeys(("par", "cell", "nestcell", "\n", "\r"), PARAGRAPH_END),
    **dict.fromkeys(("listtext", "deleted", "fldinst"), DROP_GROUP),
    **dict.fromkeys(("row", "nestrow"), ""),
}
CONTROL_WORD = re.compile(r"\\([a-zA-Z]+-?\d*) ?|\\(.)", re.DOTALL)
# Cut out first, as striprtf would step through a picture one hex digit at a time.
PICTURE_DATA = re.compile(r"(?<=\s)[0-9a-fA-F][0-9a-fA-F\r\n]{199,}")


def read(data: bytes) -> str:
    if not data.startswith(b"{\\rtf"):
        raise damaged()
    data = data[: data.rfind(b"}") + 1]  # a mail program may have added a line
    braces = re.sub(rb"(?s)\\.", b"", data)
    if not data or braces.count(b"{") > braces.count(b"}"):
        raise damaged()
    # RTF is ASCII, and spells other characters as escapes in a code page that it names.
    source = PICTURE_DATA.sub("", data.decode("cp1252", errors="replace"))
    source = CONTROL_WORD.sub(lambda word: REWRITES.get(word[1] or word[2], word[0]), source)
    try:
        text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, TypeError, ValueError, OverflowError) as error:
        raise damaged() from error
    # A character beyond the first 65,536 arrives as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return join_typed_paragraphs(text.split(PARAGRAPH_END))
