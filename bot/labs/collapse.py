"""Model collapse: train on a model's own output, again and again, and watch the words go."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random

from bot.errors import UserError
from bot.ngram import Model, Source
from bot.ngram.counting import sort_stream
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.text import END, ends_sentence, is_word, write
from bot.text.numbering import number_sentences

MOST_GENERATIONS = 20
SAMPLE_TOKENS = 1_200

Text = list[list[str]]  # sentences of tokens


@dataclass(frozen=True)
class Lineage:
    vocabulary: list[int]  # different words in the original, then in each generation's text
    last_sentences: list[str]
    came_back: int  # words that one generation lost and a later one wrote


@dataclass(frozen=True)
class Collapse:
    tokens: int
    is_excerpt: bool
    alone: Lineage
    with_original: Lineage


def collapse(model: Model, options: Options, generations: int, dice: Random) -> Collapse:
    if not 1 <= generations <= MOST_GENERATIONS:
        raise UserError(f"Ask for 1 to {MOST_GENERATIONS} generations.")
    original = _excerpt(model)
    tokens = sum(map(len, original))

    def lineage(kept: Text) -> Lineage:
        texts = [original]
        while len(texts) <= generations:
            parents = [texts[-1], kept] if kept and len(texts) > 1 else [texts[-1]]
            scratch = Model(Source("", sort_stream(number_sentences(text))) for text in parents)
            texts.append(_imitate(scratch, options, dice, tokens))
        words = [{t for sentence in text for t in sentence if is_word(t)} for text in texts]
        came_back = set[str]().union(*(later - earlier for earlier, later in pairwise(words[1:])))
        last = [write(list(map(model.spell, sentence))) for sentence in texts[-1][:3]]
        return Lineage(list(map(len, words)), last, len(came_back))

    whole = sum(len(source.stream.tokens) for source in model.sources)
    return Collapse(tokens, whole > SAMPLE_TOKENS, lineage([]), lineage(original))


def _excerpt(model: Model) -> Text:
    """The first sentences of each source, in even shares."""
    text: Text = []
    left = SAMPLE_TOKENS
    for done, source in enumerate(sorted(model.sources, key=lambda s: len(s.stream.tokens))):
        share = max(left // (len(model.sources) - done), min(left, 10))
        start = source.stream.openings[0]
        tokens = source.stream.read(start, start + share)
        left -= len(tokens)
        sentence: list[str] = []
        for token in tokens:
            sentence.append(token)
            if ends_sentence(sentence[-1]):
                text.append(sentence)
                sentence = []
        if sentence:
            text.append([*sentence, END])
    return text


def _imitate(model: Model, options: Options, dice: Random, tokens: int) -> Text:
    text: Text = []
    while tokens > 0:
        sentence = [step.token for step in generate_run(model, options, dice).steps]
        text.append(sentence if ends_sentence(sentence[-1]) else [*sentence, END])
        tokens -= len(sentence)
    return text
