"""An uploaded file to plain text, with a blank line between paragraphs."""

from importlib import import_module
from pathlib import PurePath

from bot.errors import UserError
from bot.sources.documents.formats import DATA_BY_SUFFIX, choose_reader
from bot.sources.documents.refusals import not_sentences

__all__ = ["is_plain_text", "read_document"]


def is_plain_text(name: str, data: bytes) -> bool:
    """Whether reading this file runs no parser, and so is quick whatever it holds."""
    return choose_reader(name, data) == "plain"


def read_document(name: str, data: bytes) -> str:
    """The text of a file, or a UserError that says why there is none."""
    if not data:
        raise UserError("This file is empty. Check that it was saved, then upload it again.")
    if data_kind := DATA_BY_SUFFIX.get(PurePath(name).suffix.lower()):
        raise not_sentences(data_kind)
    # Imported by name, so that a file loads no library but its own.
    reader = import_module(f"{__name__}.{choose_reader(name, data)}")
    text: str = reader.read(data)
    if not text or text.isspace():
        raise UserError(
            "This file has no text in it: it is empty or holds only pictures. "
            "Upload a copy in which you can select the words."
        )
    return text
