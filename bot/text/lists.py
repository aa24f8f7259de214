"""A list's labels. Its items become paragraphs, without them.

>>> without_labels("a) Wash them. b) Peel them.").split()
['Wash', 'them.', 'Peel', 'them.']
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

_BULLET = re.compile(r"\n[ \t]*+[-*•⁃][ \t](?!\d{1,3}[.)] )")
_LABEL = r"(?:[-*•⁃] ?)?\(?(\d{1,3}|[a-z]|[A-Z](?=\)))(?:\.\)|[.)])[ \t]"
# The look ahead only turns most lines down sooner.
_LABELLED_LINE = re.compile(rf"\n(?![a-z]{{2}})[ \t]*+{_LABEL}.*")
_LABEL_IN_A_LINE = re.compile(rf"(?<!\S){_LABEL}")


def without_labels(text: str) -> str:
    """A label is known by the one before or after it: "3." alone may just be a number."""
    unbulleted, bullets = _BULLET.subn("\n\n", "\n" + text)
    text = unbulleted if bullets > 1 else "\n" + text  # one alone is a dash on a wrapped line
    labels = [
        label
        for line in _LABELLED_LINE.finditer(text)
        for label in _run_of(_LABEL_IN_A_LINE.finditer(text, line.start(), line.end()))
    ]
    listed = {each.span() for pair in pairwise(labels) if _follows(*pair) for each in pair}
    edges = [0, *chain(*sorted(listed)), len(text)]
    return "\n\n".join(
        text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)
    )


def _run_of(labels: Iterator[re.Match[str]]) -> list[re.Match[str]]:
    """The one that opens a line, and those in that line that count on from it."""
    run = [next(labels)]
    for label in labels:
        if _follows(run[-1], label):
            run.append(label)
    return run


def _follows(earlier: re.Match[str], later: re.Match[str]) -> bool:
    name = earlier[1]
    return later[1] == (str(int(name) + 1) if name.isdigit() else chr(ord(name) + 1))
