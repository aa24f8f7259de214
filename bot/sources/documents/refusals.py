"""The reasons for refusing a file that several formats share."""

from bot.errors import UserError


def damaged() -> UserError:
    return UserError(
        "This file is damaged, or is not the kind of document that its name says. "
        "Save or download it again, then upload the new copy."
    )


def locked() -> UserError:
    return UserError("This document is locked with a password. Upload a copy saved without one.")


def unsupported(kind: str) -> UserError:
    return UserError(
        f"This is {kind}, which Prattle cannot read. "
        "Upload the text as .txt, .md, .docx, .odt, .rtf, .pdf, .epub or .html."
    )


def not_sentences(what: str) -> UserError:
    return UserError(
        f"This looks like {what}, and Prattle would learn its layout as words. "
        "Copy just the sentences into a text file, and send that."
    )
