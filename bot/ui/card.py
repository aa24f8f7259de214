"""A reply, before it is fitted to Discord or to the terminal."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.core import Page

Press = tuple[str, tuple[int | str, ...]]


@dataclass(frozen=True)
class Button:
    label: str
    action: str  # the name that a cog registered with @action
    arguments: tuple[int | str, ...] = ()
    style: Literal["primary", "secondary", "danger"] = "secondary"
    enabled: bool = True
    row: int | None = None  # from 0 to 4. None is the first with room


@dataclass(frozen=True)
class Menu:
    """The chosen option's value goes to the action as its last argument."""

    placeholder: str
    action: str
    arguments: tuple[int | str, ...]
    options: list[tuple[str, int | str]]  # label and value


@dataclass(frozen=True)
class Picture:
    template: str  # a file in pictures/
    data: dict[str, Any]
    alt: str
    figures: str = ""  # for the terminal, if they are nowhere else on the card


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class Document:
    """A PDF that is still to be typeset."""

    name: str
    template: str
    data: dict[str, Any]


@dataclass(frozen=True)
class Card:
    """A card with a title is an embed in Discord. One without is an ordinary message."""

    title: str
    lines: Sequence[str]
    buttons: Sequence[Button] = ()
    menu: Menu | None = None
    picture: Picture | None = None
    files: Sequence[File] = ()
    document: Document | None = None
    # It is blanked when one of these is removed. In a look-up, None stands for all of them.
    sources: frozenset[int] | None = None
    taken_down: frozenset[int] = frozenset()  # the cards of these are blanked once it is sent
    data: Any = None  # what the terminal's --json prints

    @property
    def text(self) -> str:
        return "\n".join(self.lines).replace("\n\n\n", "\n\n").strip("\n")


def heat_buttons(temperature: float, button: Callable[[str], Press]) -> list[Button]:
    """`button` gives the action and arguments for "colder", and for "hotter"."""
    return [
        Button("Colder", *button("colder"), enabled=temperature > 0),
        Button("Hotter", *button("hotter"), enabled=temperature < math.inf),
    ]


def page_buttons(page: Page, action: str, *arguments: int | str) -> list[Button]:
    if page.pages == 1:
        return []
    back, on = page.number - 1, page.number + 1
    return [
        Button("Previous", action, (*arguments, back), enabled=back >= 0),
        Button("Next", action, (*arguments, on), enabled=on < page.pages),
    ]
