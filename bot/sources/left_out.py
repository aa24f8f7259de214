"""A tally of what cleaning leaves out, so that /train can say so.

>>> with tallying() as tally:
...     leave_out("the contents", 3)
...     leave_out("citation mark", 14)
>>> in_words(tally)
'the contents and 14 citation marks'
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Every reader can add to it, without handing it on through each call.
_tally: ContextVar[Counter[str]] = ContextVar("left out")


@contextmanager
def tallying() -> Iterator[Counter[str]]:
    token = _tally.set(tally := Counter[str]())
    try:
        yield tally
    finally:
        _tally.reset(token)


def leave_out(what: str, times: int = 1) -> None:
    """What begins with "the" is named, and anything else is counted."""
    if times:
        _tally.get(Counter())[what] += times


def without(pattern: re.Pattern[str], text: str, what: str, instead: str = "") -> str:
    text, times = pattern.subn(instead, text)
    leave_out(what, times)
    return text


def in_words(tally: Counter[str]) -> str:
    names = [
        what if what.startswith("the ") else f"{times:,} {what}{'s' * (times > 1)}"
        for what, times in tally.items()
    ]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
