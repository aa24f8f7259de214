"""A row of the table: the words that have followed one context, and how often each did.

In "See Spot run. See Spot jump. See Spot run.", the row for "see spot" is:

>>> row = Row.of({"jump": 1, "run": 2})
>>> row.tokens, row.counts, row.total
(('run', 'jump'), (2, 1), 3)
"""

from array import array
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

from msgspec import Struct  # a dataclass that is quicker to make

Ngram = tuple[str, ...]
_LONG = 32  # tokens
_LARGEST_EDGE = 2**32 - 1  # in four bytes


class Row(Struct, frozen=True, gc=False):
    tokens: tuple[str, ...]
    counts: tuple[int, ...]
    total: int
    edges: Sequence[int] = ()  # a long row's running totals, so that each roll need not add them

    @staticmethod
    def of(counts: Mapping[str, int]) -> "Row":
        """The commonest come first, and equals are in alphabetical order."""
        if len(counts) == 1:  # as most are
            [(token, count)] = counts.items()
            return Row((token,), (count,), count)
        tokens = sorted(counts)
        tokens.sort(key=counts.__getitem__, reverse=True)
        ordered = tuple(map(counts.__getitem__, tokens))
        total = sum(ordered)
        is_long = len(ordered) > _LONG and total <= _LARGEST_EDGE
        edges = array("I", accumulate(ordered, initial=0)) if is_long else ()
        return Row(tuple(tokens), ordered, total, edges)

    def count_of(self, token: str) -> int:
        return self.counts[self.tokens.index(token)] if token in self.tokens else 0

    def only(self, allowed: Callable[[str], bool]) -> list[int]:
        """The counts, with 0 for each token that is not allowed."""
        pairs = zip(self.tokens, self.counts, strict=True)
        return [count if allowed(token) else 0 for token, count in pairs]
