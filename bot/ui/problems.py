"""An error as a reply, with the buttons that get past it."""

from bot.core import CareError
from bot.core.rounds import RoundOpenError
from bot.errors import DownloadError, UntrainedError, UserError
from bot.ui import Button, Card, Pen


def care_card(care: CareError, story: int | None = None) -> Card:
    """These are our own words, so no filter touches them, and the help line's link works."""
    if story is None:
        return Card("", [str(care)])
    way_through = "I have not learnt that text. If it is only a story, the class can have it."
    return Card("", [str(care), "", way_through], [Button("It is a story", "story", (story,))])


def problem_card(pen: Pen, error: UserError, in_thread: bool) -> Card:
    if isinstance(error, RoundOpenError):
        return Card("", [f"A teacher's round is open in <#{error.channel}>. {error}"])
    buttons = []
    if isinstance(error, UntrainedError):
        buttons = [
            Button("Pride and Prejudice", "learn", ("pride-and-prejudice",), "primary"),
            Button("Austen-style", "learn", ("austen-style",)),
            Button("See Spot", "learn", ("see-spot",)),
            Button("My own text…", "form"),
        ]
        if in_thread:
            buttons.insert(0, Button("Use the parent channel's sources", "adopt", style="primary"))
    elif isinstance(error, DownloadError):
        buttons = [Button("Train on austen-style", "learn", ("austen-style",), "primary")]
    return Card("", [pen.text(str(error), 1_000)], buttons)
