"""The sentence of a source in which a step stands."""

from msgspec import Struct

from bot.ngram.model import Model
from bot.ngram.provenance import witness
from bot.ngram.stream import Ngram
from bot.text import START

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
