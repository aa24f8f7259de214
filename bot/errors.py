"""The errors that a person can act on. Anything else is a bug."""


class UserError(Exception):
    """Says what went wrong and what to do. It is plain text, escaped where it is shown."""


class UntrainedError(UserError):
    """The channel has no model yet, so a front end can offer to train one."""

    def __init__(self) -> None:
        super().__init__("This channel's model is empty. Train it on some text first.")


class StorageError(UserError):
    """A write failed and was undone. Only whoever hosts the bot can mend the cause."""

    def __init__(self, trouble: str) -> None:
        super().__init__(f"{trouble}, so nothing was saved. Please tell whoever hosts the bot.")
        self.trouble = trouble


class DamageError(StorageError):
    def __init__(self, for_host: str) -> None:
        super().__init__("One of the bot's database files is damaged")
        self.for_host = for_host  # names the file and the cure


class DownloadError(UserError):
    """A book could not be had, so a front end can offer a bundled corpus instead."""

    def __init__(self, title: str, cause: str) -> None:
        super().__init__(
            f"Could not get {title}: {cause}. The austen-style corpus needs no download."
        )


def shorten(text: str, limit: int = 40) -> str:
    """Cut a user's text to a length that can be quoted back."""
    return text if len(text) <= limit else text[: limit - 1] + "…"
