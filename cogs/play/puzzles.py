"""Questions for the class games, drawn from a model's own sources."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from random import Random

from bot.errors import UserError
from bot.ngram import Model, Row, Source
from bot.ngram.provenance import witnesses
from bot.text import START, ends_sentence, is_word

_DRAWS, _OPTIONS = 200, 4


@dataclass(frozen=True)
class Guess:
    token: str | None  # None if the model has nothing to go on
    count: int
    total: int
    true_count: int


@dataclass(frozen=True)
class NextWord:
    title: str
    sentence: list[str]
    hidden: int
    options: list[str]
    guesses: dict[int, Guess]  # by order
    sources: frozenset[int] = frozenset()  # those whose words it shows

    @property
    def answer(self) -> int:
        return self.options.index(self.sentence[self.hidden].lower())


def real_sentences(model: Model, dice: Random) -> Iterator[tuple[Source, list[str]]]:
    """Sentences at random, each up to its first stop, as a generated one would be."""
    sizes = list(accumulate(len(source.stream.openings) for source in model.sources))
    for source in dice.choices(model.sources, cum_weights=sizes, k=_DRAWS):
        start = dice.choice(source.stream.openings)
        tokens = source.stream.read(start, start + 40)
        stop = next((at for at, token in enumerate(tokens) if ends_sentence(token)), None)
        if stop is not None:
            yield source, tokens[: stop + 1]


def next_word(model: Model, dice: Random) -> NextWord:
    drawn = [
        (source, tokens, places)
        for source, tokens in real_sentences(model, dice)
        if (places := [at for at in range(1, len(tokens)) if is_word(tokens[at])])
    ]
    if not drawn:
        raise UserError("This game needs a sentence of 2 to 40 words. Train on some more text.")
    source, tokens, places = next((each for each in drawn if len(each[2]) >= 6), drawn[0])
    hidden = dice.choice(places[len(places) // 2 :])  # enough of it shows for a fair guess
    truth, history = tokens[hidden], (START, *tokens[:hidden])

    rows = {
        order: _without(model.row(history[1 - order :]), truth, source.weight) for order in (2, 3)
    }
    guesses = {order: _guess(row, truth) for order, row in rows.items()}
    options = dict.fromkeys([truth, *(guess.token for guess in guesses.values() if guess.token)])
    for row in (rows[2], None):  # words that fit here, and only if they run out, any words
        if len(options) < _OPTIONS:
            others = (row or model.row(())).tokens
            fresh = list(islice((t for t in others if is_word(t) and t not in options), 30))
            options |= dict.fromkeys(dice.sample(fresh, min(len(fresh), _OPTIONS - len(options))))
    if len(options) < 2:
        raise UserError("This game needs at least two different words. Train on some more text.")
    shuffled = dice.sample(list(options), len(options))
    guessed = [(*history[1 - n :], guess.token) for n, guess in guesses.items() if guess.token]
    shown = frozenset({source.id, *witnesses(model, [*zip(options), *guessed])})
    return NextWord(source.title, list(map(model.spell, tokens)), hidden, shuffled, guesses, shown)


def _without(row: Row, token: str, times: int) -> Row:
    """The models have read the sentence, so to be fair this one occurrence is left out."""
    counts = {t: n for t, n in zip(row.tokens, row.counts, strict=True) if is_word(t)}
    counts[token] -= times
    return Row.of({each: count for each, count in counts.items() if count > 0})


def _guess(row: Row, truth: str) -> Guess:
    if not row.total:
        return Guess(None, 0, 0, 0)
    return Guess(row.tokens[0], row.counts[0], row.total, row.count_of(truth))
