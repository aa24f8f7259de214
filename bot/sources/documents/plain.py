"""Bytes to text, in whichever encoding they were saved."""

import chardet

from bot.sources.documents.refusals import unsupported

MEDIA = {"image": "an image", "audio": "a sound recording", "video": "a video"}


def read(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1)  # an accent may come at the very end
    if found["encoding"] is None:
        medium = (found["mime_type"] or "").partition("/")[0]
        raise unsupported(MEDIA.get(medium, "a binary file"))
    return data.decode(found["encoding"], errors="replace").replace("\0", "")
