from collections import Counter
from random import Random

from hypothesis import strategies as st

from bot.core.writing import parse_options
from bot.ngram.counting import model_of
from bot.ngram.model import Model
from bot.steering.generate import generate_run
from bot.text.numbering import number_tokens
from bot.text.tokens import split_words

sentences = st.tuples(
    st.lists(st.sampled_from(["ant", "bee", "cow", "doe", "Eve"]), min_size=1, max_size=6),
    st.sampled_from([".", "!", ""]),
)
documents = st.lists(sentences, min_size=1, max_size=6)


def text_of(document):
    """A sentence without a stop ends its paragraph."""
    return "".join(" ".join(words) + (f"{stop} " if stop else "\n\n") for words, stop in document)


def naive_counts(document, order):
    """The lesson's way: slide a window along the tokens, and tally."""
    each = [[*map(str.lower, words), stop or "</s>"] for words, stop in document]
    stream = [token for sentence in each for token in sentence]
    counts = Counter(tuple(stream[at : at + order]) for at in range(len(stream) - order + 1))
    counts.update(("<s>", *sentence[: order - 1]) for sentence in each)
    return counts


def tokens_of(text):
    stream = number_tokens(text)
    return " ".join(stream.words[number] for number in stream.tokens)


def follows(model, *context):
    row = model.row(context)
    return dict(zip(row.tokens, row.counts, strict=True))


def runs_on(text, times, seed=0, **options):
    model, dice = text if isinstance(text, Model) else model_of(text), Random(seed)
    return [generate_run(model, parse_options(**options), dice) for _ in range(times)]


def run_on(text, seed=0, **options):
    return runs_on(text, 1, seed, **options)[0]


def made_up_novel(words=130_000, seed=1):
    """As long and as varied as a novel: 6,000 invented words, a few of them very common."""
    dice = Random(seed)
    syllables = [c + v for c in "bdfglmnprstv" for v in ("ae", "ei", "oa", "ui", "eo")]
    vocabulary = sorted(
        {"".join(dice.choices(syllables, k=dice.randint(1, 3))) for _ in range(12_000)}
    )
    dice.shuffle(vocabulary)
    drawn = dice.choices(vocabulary, [1 / rank for rank in range(1, len(vocabulary) + 1)], k=words)
    marks = [*dice.choices(["", ",", ".", "?"], [85, 8, 6, 1], k=words - 1), "."]
    return " ".join(word + mark for word, mark in zip(drawn, marks, strict=True))


def tokenize(text):
    return [word.lower() for word in split_words(text)]
