"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Page:
    number: int  # from 0
    pages: int
    start: int
    stop: int

    @classmethod
    def of(cls, items: int, size: int, number: int) -> "Page":
        pages = max(1, -(-items // size))
        number = max(0, min(number, pages - 1))
        return cls(number, pages, number * size, min(items, (number + 1) * size))

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.start : self.stop]

    @property
    def label(self) -> str:
        return f"Page {self.number + 1:,} of {self.pages:,}"
