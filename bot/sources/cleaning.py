"""From a file's bytes to the text that is counted."""

from bot.sources.catalogue import book_entry
from bot.sources.documents import read_document
from bot.sources.gutenberg import book_number, strip_gutenberg
from bot.sources.tidying import tidy


def clean_text(file_name: str, data: bytes) -> str:
    """A catalogue book is known by its header, so an upload of it is cleaned just as well."""
    text = read_document(file_name, data)
    book = book_entry(book_number(text))
    if book is None:
        return tidy(strip_gutenberg(text))
    for words in book.omit:
        text = text.replace(words, "")
    return tidy(strip_gutenberg(text, book.opens, book.closes))
