"""The sentence of a source in which a step stands."""

from contextlib import suppress

import regex
from msgspec import Struct, structs

from bot.ngram.model import Model
from bot.ngram.provenance import witness
from bot.ngram.row import Ngram
from bot.text import END, START
from bot.text.kinds import DASH, ELLIPSIS

_QUOTE_MARGIN = 18
_OPENING_MARKS, _CLOSING_MARKS = r"""["'“‘«_*(\[]*""", r"""["'”’»_*)\]]*"""
_GAP = r"""[\s"'“”‘’«»_*()\[\]]*"""  # what can stand between two tokens
_NOT_IN_A_WORD = r"(?<![A-Za-z](?=[A-Za-z]))"
# The dot of "etc." can serve as the full stop too.
_PRINTED_AS = {DASH: "[-–—―]+", ELLIPSIS: r"(?:\. ?\. ?\.|…)", END: "", ".": r"(?:\.|(?<=\.))"}


class Quote(Struct, frozen=True, gc=False):
    """A source's sentence, in which words[start:stop] are the step."""

    title: str
    words: list[str]
    start: int
    stop: int
    cut_before: bool
    cut_after: bool
    printed: tuple[str, ...] = ()  # before the step, the step and after it, as the source has them


def quote(model: Model, ngram: Ngram) -> Quote | None:
    if not (source := witness(model, ngram)):
        return None
    stream = source.stream
    start = stream.places(ngram)[0]
    stop = start + len(ngram) - ngram.count(START)
    first, last = stream.sentence_around(start).start, stream.sentence_around(stop - 1).stop
    left, right = max(first, start - _QUOTE_MARGIN), min(last, stop + _QUOTE_MARGIN)
    words = [stream.spellings.get(word, word) for word in stream.read(left, right)]
    return Quote(source.title, words, start - left, stop - left, left > first, right < last)


def as_printed(model: Model, found: Quote, ngram: Ngram) -> Quote:
    """With the source's own capitals and quotation marks. That takes a search of its text."""
    source = witness(model, ngram)
    tokens = [word.lower() for word in found.words]
    parts = tokens[: found.start], tokens[found.start : found.stop], tokens[found.stop :]
    before, step, after = (_GAP.join(map(_pattern_of, part)) for part in parts)
    before = _OPENING_MARKS + (before + _GAP if before else "")
    after = (_GAP + after if after else "") + _CLOSING_MARKS
    pattern = f"({before})({step})({after})"
    match = source and _search(pattern, model.body(source.id))
    if not match:
        return found
    return structs.replace(
        found, printed=tuple(regex.sub(r"\s+", " ", each) for each in match.groups())
    )


def as_written(body: str, tokens: list[str]) -> str:
    """These tokens with the source's own capitals and quotation marks, if they are found quickly.

    >>> as_written("“Is he?”\\nsaid Jane.", ["he", "?", "said", "jane"])
    'he?” said Jane'
    """
    found = _search(_GAP.join(map(_pattern_of, tokens)), body)
    return " ".join(found[0].split()) if found else ""


def _pattern_of(token: str) -> str:
    return _PRINTED_AS.get(token, regex.escape(token).replace("'", "['’]"))


def _search(pattern: str, body: str) -> "regex.Match[str] | None":
    """It may not begin or end inside a word."""
    if not body:  # making the pattern is slow, and a scratch model has no text to search
        return None
    whole_words = rf"{_NOT_IN_A_WORD}{pattern}{_NOT_IN_A_WORD}"
    with suppress(TimeoutError):
        return regex.search(whole_words, body, regex.IGNORECASE, concurrent=True, timeout=0.3)
    return None
