import csv
import io
import math
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.scoring import score_text
from bot.ngram.counting import model_of
from bot.ngram.scoring import score
from bot.ngram.smoothing import discounts
from bot.text.numbering import number_tokens
from cogs.model.export import export
from cogs.model.statistics import statistics
from tests.classroom import SEE_SPOT
from tests.ngram.helpers import documents, naive_counts, text_of


def scored(text, sentence, order=3):
    return score(model_of(text), number_tokens(sentence), order)


def sentences_of(document):
    return [[*map(str.lower, words), stop or "</s>"] for words, stop in document]


def textbook_kneser_ney(document):
    """From the definition, with dictionaries."""
    counts = {3: Counter(), 2: Counter(), 1: Counter()}
    for sentence in sentences_of(document):
        padded = ["<s>", *sentence]
        counts[3].update(zip(padded, padded[1:], padded[2:], strict=False))
        counts[2][tuple(padded[:2])] += 1
    counts[2].update(ngram[1:] for ngram in counts[3])
    counts[1].update(ngram[1:] for ngram in counts[2])
    size = len({*counts[1], ("</s>",), ("<unk>",)})

    def chance(ngram):
        if not ngram:
            return 1 / size
        table = counts[len(ngram)]
        given_up = [0, *discounts(np.array(list(table.values())))]
        row = {other: count for other, count in table.items() if other[:-1] == ngram[:-1]}
        if not row:
            return chance(ngram[1:])
        saved = sum(given_up[min(count, 3)] for count in row.values())
        own = row.get(ngram, 0)
        return (own - given_up[min(own, 3)] + saved * chance(ngram[1:])) / sum(row.values())

    return chance


def read_arpa(data):
    chances, backoffs, listed = {}, defaultdict(float), Counter()
    for line in data.decode().splitlines():
        if line.startswith("ngram "):
            listed[int(line[6])] = int(line[8:])
        elif "\t" in line:
            logarithm, words, *backoff = line.split("\t")
            chances[tuple(words.split())] = float(logarithm)
            backoffs[tuple(words.split())] = float(backoff[0]) if backoff else 0
    assert +listed == Counter(map(len, chances))

    def log10(ngram):
        return chances[ngram] if ngram in chances else backoffs[ngram[:-1]] + log10(ngram[1:])

    return log10, [ngram[0] for ngram in chances if len(ngram) == 1]


def trigrams_of(sentence):
    padded = ("<s>", *sentence)
    return [padded[max(0, at - 2) : at + 1] for at in range(1, len(padded))]


@pytest.mark.parametrize("order", [2, 3])
def test_see_spot_run_has_probability_one_half(order):
    assert scored(SEE_SPOT, "See Spot run.", order).probability == 0.5
    assert scored(SEE_SPOT, "See Spot run. See Spot run.", order).probability == 0.25


@pytest.mark.parametrize("sentence", ["See Spot fly.", "Spot run.", "See Spot run"])
def test_an_unseen_step_gives_zero_but_not_when_smoothed(sentence):
    result = scored(SEE_SPOT, sentence)
    assert result.probability == 0
    assert -20 < result.log10_smoothed < 0


@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize(
    "sentence",
    ['"Is he?" said she.', "Is he? Said she.", "Then he came.", "It ended.--Then he came."],
)
def test_a_sources_own_sentence_never_scores_zero(sentence, order):
    assert scored('"Is he?" said she. It ended.--Then he came.', sentence, order).probability > 0


@given(documents, documents)
def test_smoothing_agrees_with_the_textbook(document, held_out):
    chance = textbook_kneser_ney(document)
    expected = [
        chance(ngram) for sentence in sentences_of(held_out) for ngram in trigrams_of(sentence)
    ]
    assert scored(text_of(document), text_of(held_out)).smoothed.tolist() == pytest.approx(expected)


def test_discounts_follow_chen_and_goodman():
    counts = np.repeat([1, 2, 3, 4], [100, 50, 20, 10])
    assert discounts(counts) == pytest.approx((0.5, 1.4, 2.0))


def test_perplexity_leaves_out_unknown_words_and_the_end_marker():
    result = scored(SEE_SPOT, "See zebras run")
    assert result.perplexity == pytest.approx((result.smoothed[0] * result.smoothed[2]) ** -0.5)
    assert scored(SEE_SPOT, "zebras").perplexity is None


@given(documents)
def test_the_arpa_file_gives_the_same_scores_and_every_context_sums_to_one(document):
    log10, words = read_arpa(export(model_of(text_of(document)), "arpa")["model.arpa"])
    ngrams = [ngram for sentence in sentences_of(document) for ngram in trigrams_of(sentence)]
    ours = scored(text_of(document), text_of(document)).log10_smoothed
    assert sum(map(log10, ngrams)) == pytest.approx(ours, abs=1e-3)
    for context in {ngram[start:stop] for ngram in ngrams for start, stop in ((0, -1), (-2, 3))}:
        assert math.fsum(10 ** log10((*context, word)) for word in words) == pytest.approx(
            1, abs=1e-4
        )
        if context[-1] in ".!":
            assert log10((*context, "</s>")) == 0


@given(documents, st.sampled_from([(2, "bigrams.csv"), (3, "trigrams.csv")]))
def test_the_csv_holds_the_counts(document, table):
    data = export(model_of(text_of(document)), "csv")[table[1]]
    heading, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert heading[-2:] == [f"word{table[0]}", "count"]
    assert {tuple(words): int(count) for *words, count in rows} == naive_counts(document, table[0])


def test_no_cell_becomes_a_formula_or_a_date():
    data = export(model_of("So =SUM(A1) +2, -3 @me 1/2 007 café."), "csv")["bigrams.csv"]
    cells = {cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row}
    assert cells >= {"'=", "'+", "'-3", "'@me", "'1/2", "'007", ",", "café"}
    assert not any(cell[0] in "=+-@" for cell in cells)


def test_see_spots_statistics():
    facts = statistics(model_of(SEE_SPOT))
    assert [(s.rows, s.possible, s.contexts, s.forced) for s in facts.sizes.values()] == [
        (6, 25, 5, 4),
        (6, 125, 5, 4),
    ]
    assert facts.most_choice == [(("see", "spot"), 2)]
    assert facts.growth == {2: [0, 0, 1, 2, 3, 4, 4, 5, 6], 3: [0, 0, 0, 1, 2, 3, 4, 5, 6]}
    assert (facts.unseen_share[2], facts.sentences_with_unseen_pair) == (4 / 6, 1)
    assert statistics(model_of("Cats nap. Cats nap. Cats run.")).sentences_with_unseen_pair == 1 / 3


def test_surprise_charges_an_unknown_word_for_its_letters():
    model = model_of(SEE_SPOT)
    short, long = (score_text(model, f"See {word}.") for word in ("zz", "zzzzzz"))
    bits = -sum(map(math.log2, short.scores[3].smoothed))
    assert short.surprise[3] == pytest.approx((bits + 5 * 3) / len("See zz."))
    assert long.surprise[3] == pytest.approx((bits + 5 * 7) / len("See zzzzzz."))
