"""Model collapse: train on a model's own output, again and again, and watch the words go."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random

from discord.app_commands import Range

from bot.chat import Asker, ModelName, Name, Seed, slash
from bot.core import with_model
from bot.core.writing import parse_options, seed_or_new
from bot.ngram import Model, Source
from bot.ngram.counting import sort_stream
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.text import END, ends_sentence, is_word, write
from bot.text.numbering import number_sentences
from bot.ui import Card, Pen, plural
from bot.ui.plots import line_plot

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


def retrain(model: Model, options: Options, generations: int, dice: Random) -> Collapse:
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


def collapse_card(pen: Pen, result: Collapse, seed: int) -> Card:
    text, rounds = (
        "the first" if result.is_excerpt else "this text's",
        len(result.alone.vocabulary) - 1,
    )
    lines = [
        f"A practice model learnt {text} {plural(result.tokens, 'token')}, and wrote as much "
        f"again. A new model learnt from that, and so on, for {plural(rounds, 'round')}."
    ]
    lineages = {"own writing only": result.alone, "original kept in": result.with_original}
    for name, lineage in lineages.items():
        lines += ["", pen.bold(f"Round {rounds} wrote this, with {name}")]
        lines.append(pen.quote(pen.text(" ".join(lineage.last_sentences), 300)))
    lines += ["", pen.bold("What to notice"), *_lesson(result)]
    lines.append(pen.small(f"The channel's model has not changed · seed {seed}"))
    sizes_by_name = {name: lineage.vocabulary for name, lineage in lineages.items()}
    generations = list(range(len(result.alone.vocabulary)))
    picture = line_plot("Different words written", "round", "words", generations, sizes_by_name)
    return Card("Model collapse", lines, picture=picture, data=result)


def _lesson(result: Collapse) -> list[str]:
    start, *_, alone = result.alone.vocabulary
    kept = result.with_original.vocabulary[-1]
    if alone >= start:
        return [f"No word was lost: all {start:,} were written again. Try a longer text."]
    return [
        f"The text had {start:,} different words. On its own writing, the model lost "
        f"{start - alone:,} of them for good, which left {alone:,}.",
        f"With the original kept in, its last round used {kept:,}.",
        "Large models run the same risk, as the web fills with text that models wrote.",
    ]


@slash(
    "Train a scratch model on its own output, again and again",
    generations="How many rounds of training",
)
async def collapse(
    asker: Asker,
    generations: Range[int, 1, MOST_GENERATIONS] = 8,
    model: ModelName = "trigram",
    temperature: Name = "normal",
    source: Name = "",
    seed: Seed | None = None,
) -> Card:
    options, seed = parse_options("", model, temperature), seed_or_new(seed)
    result = await with_model(asker.caller, source, retrain, options, generations, Random(seed))
    return collapse_card(asker.pen, result, seed)
