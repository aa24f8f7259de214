"""The first walk of a reply: over short model-written answers to one kind of message.

>>> model = answers_to("choice", has_subject=True)
>>> run = walk_an_answer(model, "choice", 1, Random(1))
>>> run.steps[0].history
('<choice>',)
"""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import islice, pairwise, takewhile
from random import Random

from bot.ngram import Model, Run, Source, Stop
from bot.ngram.counting import sort_stream
from bot.ngram.provenance import witness
from bot.ngram.walk import walk
from bot.predictors import registered
from bot.text import END, ends_sentence, write
from bot.text.kinds import BLANK
from bot.text.numbering import number_sentences
from bot.text.tokens import split_words

MODEL = "4-gram"
_TITLE = "Prattle's own answers"
_LONGEST = 32  # tokens
_PAUSES = (",", ";")


def marker_of(kind: str) -> str:
    """The token that each answer of this kind begins with."""
    return f"<{kind.replace('_', '-')}>"


def takes_a_subject(kind: str) -> bool:
    return "with_subject" in lists_by_kind()[kind]


def walk_an_answer(model: Model, kind: str, temperature: float, dice: Random) -> Run:
    steps = walk(registered()[MODEL].make(model), (marker_of(kind),), temperature, dice)
    taken = list(islice(takewhile(lambda step: step.token != END, steps), _LONGEST))
    spellings = [model.spell(step.token) for step in taken]
    return Run(
        write(spellings), Stop.END if len(taken) < _LONGEST else Stop.LENGTH, taken, spellings
    )


def joins_at_a_pause(model: Model, kind: str, run: Run) -> bool:
    """It is one answer, or the first half of one and the second half of another.

    A walk can also cross over in mid-clause, wherever two answers share three words by chance.
    """
    tokens = (marker_of(kind), *(step.token for step in run.steps))
    pauses = [at for at, token in enumerate(tokens) if token in _PAUSES]
    halves = ((tokens[: at + 1], tokens[at:]) for at in [*pauses, len(tokens) - 1])
    return any(witness(model, first) and witness(model, second) for first, second in halves)


@cache
def answers_to(kind: str, has_subject: bool) -> Model:
    lines = lists_by_kind()[kind]["with_subject" if has_subject else "without"].strip().splitlines()
    answers = [_words_of(line) for line in lines if line.strip()]
    tokens = [[marker_of(kind), *map(str.lower, words), END] for words in answers]
    # A capital is a word's own unless the word opens a sentence.
    inside = (
        word for words in answers for before, word in pairwise(words) if not ends_sentence(before)
    )
    capitals = {word.lower(): word for word in ("I", *inside) if word != word.lower()}
    stream = replace(sort_stream(number_sentences(tokens)), spellings=capitals)
    return Model([Source(_TITLE, stream)], room=1e6)


@cache
def lists_by_kind() -> dict[str, dict[str, str]]:
    texts = (each.read_text("utf-8") for each in files(__package__).joinpath("answers").iterdir())
    return {kind: lists for text in texts for kind, lists in tomllib.loads(text).items()}


def _words_of(line: str) -> list[str]:
    before, blank, after = line.partition("___")
    return [*split_words(before), *([BLANK] if blank else []), *split_words(after)]
