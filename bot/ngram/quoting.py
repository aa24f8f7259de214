"""The sentence of a source in which a step stands."""

from contextlib import suppress

import regex
from msgspec import Struct

from bot.ngram.model import Model
from bot.ngram.provenance import witness
from bot.ngram.row import Ngram
from bot.text import END, START
from bot.text.kinds import DASH, ELLIPSIS

_QUOTE_MARGIN = 18


class Quote(Struct, frozen=True, gc=False):
    """A source's sentence, in which words[start:stop] are the step."""

    title: str
    words: list[str]
    start: int
    stop: int
    cut_before: bool
    cut_after: bool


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


def as_written(body: str, tokens: list[str]) -> str:
    """These tokens with the source's own capitals and quotation marks, if they are found quickly.

    >>> as_written("“Is he?”\\nsaid Jane.", ["he", "?", "said", "jane"])
    'he?” said Jane'
    """
    forms = {DASH: "[-–—―]+", ELLIPSIS: r"(?:\. ?\. ?\.|…)", END: ""}
    parts = (forms.get(token, regex.escape(token).replace("'", "['’]")) for token in tokens)
    pattern = r"""[\s"'“”‘’«»_*()\[\]]*""".join(parts)
    pattern = r"\b" * tokens[0][0].isalnum() + pattern + r"\b" * tokens[-1][-1].isalnum()
    with suppress(TimeoutError):
        if found := regex.search(pattern, body, regex.IGNORECASE, concurrent=True, timeout=0.1):
            return " ".join(found[0].split())
    return ""
