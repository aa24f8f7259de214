"""Words that keep the same company. This is the idea behind word embeddings.

A word is described by its neighbours on each side, each weighted by how much more often it stands
there than chance would have it. Two words are alike if those lists point the same way (cosine).
"""

from dataclasses import dataclass, replace

import numpy as np

from bot.chat import Asker, Name, slash
from bot.core import Caller, with_model
from bot.errors import UserError, shorten
from bot.ngram import Model
from bot.ngram.smoothing import Chances
from bot.ngram.tables import Tables
from bot.steering.options import check_length
from bot.steering.typed import typed_tokens
from bot.text import Kind
from bot.ui import Card, Pen, bar, percent

_WORDS, _REASONS = 6, 1


@dataclass(frozen=True)
class Alike:
    word: str
    similarity: float
    after: list[str]  # both words come after these
    before: list[str]  # and before these


class Neighbours:
    def __init__(self, tables: Tables) -> None:
        left, right = tables.columns(2)
        counts, size = tables.table(2).counts, len(tables.words)
        expected = (
            np.bincount(left, counts)[left] * np.bincount(right, counts)[right] / counts.sum()
        )
        # The count is in it too, or one chance meeting with a rare word would outweigh the rest.
        weights = np.log1p(counts) * np.log1p(counts / expected)
        self.size = size
        # One entry for each word and neighbour. Neighbours on the left are numbered from `size` on.
        self.word = np.concatenate([left, right])
        self.neighbour = np.concatenate([right, left + size])
        self.weight = np.concatenate([weights, weights])
        self.length = np.sqrt(np.bincount(self.word, self.weight**2, size))

    def vector(self, number: int) -> Chances:
        vector, own = np.zeros(2 * self.size), self.word == number
        vector[self.neighbour[own]] = self.weight[own]
        return vector


def alike_words(model: Model, word: str) -> list[Alike]:
    tables = Tables(model)
    if word not in tables.numbers:
        raise UserError(f"This model has never seen “{shorten(word)}”.")
    table, number = model.cached(Neighbours, lambda: Neighbours(tables)), tables.numbers[word]
    vector = table.vector(number)
    products = np.bincount(table.word, table.weight * vector[table.neighbour], table.size)
    cosines = products / (table.length * table.length[number])
    cosines[number] = 0
    cosines[tables.kinds != Kind.WORD] = 0

    found = []
    for other in np.argsort(-cosines, kind="stable")[:_WORDS].tolist():
        if cosines[other] > 0:
            shared = vector * table.vector(other)
            if (words_only := shared * np.tile(tables.kinds == Kind.WORD, 2)).any():
                shared = words_only  # punctuation counts, but explains little
            before, after = (
                [tables.words[n] for n in np.argsort(-side, kind="stable")[:_REASONS] if side[n]]
                for side in (shared[: table.size], shared[table.size :])
            )
            found.append(Alike(tables.words[other], min(1.0, float(cosines[other])), after, before))
    return found


def telling_example(model: Model) -> str:
    """A word to try when none is given: the commonest name, or else the commonest word."""
    tables = Tables(model)
    table = tables.table(1)
    common = [
        n
        for n in table.keys[np.argsort(-table.counts, kind="stable")][:300]
        if tables.kinds[n] == Kind.WORD
    ]
    words = [tables.words[number] for number in common]
    names = (word for word in words if len(word) > 4 and model.spell(word).istitle())
    return next(names, words[0] if words else tables.words[1])


async def similar_words(caller: Caller, typed: str, source: str) -> tuple[str, list[Alike]]:
    """The word and those like it, as they are usually spelt."""
    check_length("word", typed)

    def look(model: Model) -> tuple[str, list[Alike]]:
        words = typed_tokens(model, typed) if typed.strip() else [telling_example(model)]
        if len(words) != 1:
            raise UserError("Give exactly one word.")
        found = alike_words(model, words[0])
        return model.spell(words[0]), [replace(each, word=model.spell(each.word)) for each in found]

    return await with_model(caller, source, look)


def similar_card(pen: Pen, word: str, found: list[Alike]) -> Card:
    shown = pen.bold(pen.phrase([word]))
    if not found:
        return Card(
            "Similar words",
            [f"No word shares a neighbour with {shown}.", "Try a commoner word, or more text."],
        )
    lines = [f"These keep the same company as {shown}:"]
    for alike in found:
        name = pen.bold(pen.phrase([alike.word]))
        places = [f"“{pen.words([other, alike.word])[0]} …”" for other in alike.after]
        places += [f"“… {pen.words([alike.word, other])[1]}”" for other in alike.before]
        lines.append(
            f"{pen.fixed(bar(alike.similarity))} {name} · {percent(alike.similarity)} alike"
        )
        lines.append(pen.small("Both fit " + " and ".join(places)))
    lines += [
        "",
        pen.bold("What to notice"),
        "The model has no dictionary. It matched these words only by the words beside them. Large "
        "models learn which words are alike in the same way.",
    ]
    return Card("Similar words", lines)


@slash("Find words that keep the same company", word="A word that the model knows")
async def similar(asker: Asker, word: str = "", source: Name = "") -> Card:
    word, found = await similar_words(asker.caller, word, source)
    return replace(similar_card(asker.pen, word, found), data={"word": word, "similar": found})
