"""Small rows and short passages, drawn at random from a model of any size."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from random import Random

from bot.ngram import Model, Ngram, Row
from bot.text import is_word

_DRAWS, _LONGEST_WORD, _LARGEST_TOTAL = 400, 14, 12


class NothingToAskError(Exception):
    """This model has nothing that suits the question."""


@dataclass
class Draw:
    model: Model
    dice: Random
    is_fit: Callable[[Ngram], bool]  # false for tokens that the filter would mask
    shown: list[Ngram] = field(default_factory=list)  # whatever a question has taken

    def passages(self, size: int, words_only: bool = False) -> Iterator[Ngram]:
        streams = [source.stream for source in self.model.sources]
        sizes = [len(stream.tokens) for stream in streams]
        for stream in self.dice.choices(streams, sizes, k=_DRAWS) if streams else ():
            start = self.dice.randrange(max(1, len(stream.tokens) - size + 1))
            tokens = tuple(stream.read(start, start + size))
            is_whole = len(tokens) == size and all(map(is_word, tokens))
            if (is_whole or not words_only) and self.can_show(tokens):
                yield tokens

    def can_show(self, tokens: Ngram) -> bool:
        return max(map(len, tokens)) <= _LONGEST_WORD and self.is_fit(tokens)

    def take(self, passages: Iterable[Ngram]) -> Ngram:
        """The first that this quiz has not used, or else one that it has."""
        found = list(islice(passages, 6))
        if not found:
            raise NothingToAskError
        self.shown.append(min(found, key=self.shown.count))
        return self.shown[-1]

    def row(self, suits: Callable[[Row], bool], size: int = 0) -> tuple[Ngram, Row]:
        def is_small(context: Ngram) -> bool:
            row = self.model.row(context)
            if len(row.tokens) not in range(2, 5) or row.total > _LARGEST_TOTAL or not suits(row):
                return False
            return all(self.can_show((*context, token)) for token in row.tokens)

        sizes = [size] if size else [2, 1]
        context = self.take(filter(is_small, chain(*(self.passages(n, True) for n in sizes))))
        self.shown += [(*context, token) for token in self.model.row(context).tokens]
        return context, self.model.row(context)
