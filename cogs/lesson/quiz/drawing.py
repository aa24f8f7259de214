"""Small rows and short passages, drawn at random from a model of any size."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from random import Random

from bot.ngram import Model, Ngram, Row, Stream
from bot.text import END, ends_sentence, is_word, write

_DRAWS, _LONGEST_WORD, _LARGEST_TOTAL = 300, 14, 12


class NothingToAskError(Exception):
    """This model has nothing that suits the question."""


@dataclass
class Draw:
    model: Model
    dice: Random
    is_fit: Callable[[Ngram], bool]  # false for tokens that the filter would mask
    shown: list[Ngram] = field(default_factory=list)  # whatever a question has taken
    explained: set[str] = field(default_factory=set)  # so that no concept is asked twice alike

    def phrases(self, size: int) -> Iterator[Ngram]:
        """Words in a row, from anywhere."""
        for stream in self._streams():
            start = self.dice.randrange(len(stream.tokens))
            tokens = tuple(stream.read(start, start + size))
            if len(tokens) == size and all(map(is_word, tokens)):
                yield tokens

    def openings(self, size: int) -> Iterator[Ngram]:
        """The first words of a sentence."""
        for tokens in self._from_an_opening(size):
            if len(tokens) == size and all(map(is_word, tokens)):
                yield tokens

    def passages(self, most: int) -> Iterator[Ngram]:
        """As many whole sentences as fit."""
        for tokens in self._from_an_opening(most):
            ends = [at for at, token in enumerate(tokens) if ends_sentence(token)]
            if ends and END not in tokens[: ends[-1] + 1]:
                yield tokens[: ends[-1] + 1]

    def can_show(self, tokens: Ngram) -> bool:
        return max(map(len, tokens)) <= _LONGEST_WORD and self.is_fit(tokens)

    def take(self, passages: Iterable[Ngram]) -> Ngram:
        """The first that this quiz has not used, or else one that it has."""
        used = None
        for tokens in islice(filter(self.can_show, passages), 6):
            if tokens not in self.shown:
                self.shown.append(tokens)
                return tokens
            used = tokens
        if used is None:
            raise NothingToAskError
        return used

    def row(self, suits: Callable[[Row], bool]) -> tuple[Ngram, Row]:
        """One with three or four choices, and counts that can be added in the head."""

        def is_small(context: Ngram) -> bool:
            row = self.row_within(context, _LARGEST_TOTAL)
            if not row or len(row.tokens) not in (3, 4) or not suits(row):
                return False
            return all(self.can_show((*context, token)) for token in row.tokens)

        context = self.take(filter(is_small, chain(self.phrases(2), self.phrases(1))))
        self.shown += [(*context, token) for token in self.model.row(context).tokens]
        return context, self.model.row(context)

    def row_within(self, context: Ngram, largest_total: int) -> Row | None:
        """A look at one source is far quicker than reading a long row to find that it is long."""
        places = self.model.sources[0].stream.places(context)
        if len(places) > largest_total + 1:  # the source's last place has nothing after it
            return None
        row = self.model.row(context)
        return row if row.total <= largest_total else None

    def written(self, tokens: Ngram) -> str:
        return write([*map(self.model.spell, tokens)])

    def _from_an_opening(self, size: int) -> Iterator[Ngram]:
        for stream in self._streams():
            start = self.dice.choice(stream.opening_positions)
            yield tuple(stream.read(start, start + size))

    def _streams(self) -> list[Stream]:
        streams = [source.stream for source in self.model.sources]
        sizes = [len(stream.tokens) for stream in streams]
        return self.dice.choices(streams, sizes, k=_DRAWS) if streams else []
