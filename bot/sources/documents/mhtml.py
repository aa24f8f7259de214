"""A web page that a browser saved as one file, which is laid out as an e-mail is."""

from email import message_from_bytes
from typing import cast

from bot.sources.documents import html
from bot.sources.documents.refusals import damaged


def read(data: bytes) -> str:
    for part in message_from_bytes(data).walk():
        if part.get_content_type() == "text/html":
            return html.read(cast(bytes, part.get_payload(decode=True)))
    raise damaged()
