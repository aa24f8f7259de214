from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from bot.ngram.counting import model_of
from bot.ngram.tables import Tables
from tests.classroom import SEE_SPOT
from tests.ngram.helpers import documents, follows, made_up_novel, naive_counts, text_of, tokens_of


def table(model, order):
    tables = Tables(model)
    return dict(tables.rows(order, tables.table(order).counts > 0))


def test_see_spot():
    model = model_of(SEE_SPOT)
    trigrams = [
        "see spot run",
        "spot run .",
        "run . see",
        ". see spot",
        "see spot jump",
        "spot jump .",
    ]
    assert table(model, 3) == {tuple(t.split()): 1 for t in trigrams} | {("<s>", "see", "spot"): 2}
    assert follows(model, "see") == {"spot": 2}
    assert follows(model, "<s>") == {"see": 2}
    assert follows(model, ".") == {"see": 1}


def test_counts_never_run_from_one_source_into_the_next():
    assert follows(model_of("Cats nap.", "Dogs run."), ".") == {}


@given(st.lists(documents, min_size=1, max_size=3), st.sampled_from([2, 3]))
def test_the_fast_counter_agrees_with_a_naive_one(sources, order):
    model = model_of(*map(text_of, sources))
    expected = sum((naive_counts(document, order) for document in sources), Counter())
    assert table(model, order) == expected
    for ngram in expected:
        context = ngram[:-1]
        assert follows(model, *context) == {
            n[-1]: c for n, c in expected.items() if n[:-1] == context
        }


def test_a_text_read_in_several_blocks_loses_nothing():
    text = made_up_novel()
    naive = text.replace(",", " ,").replace(".", " .").replace("?", " ?")
    assert tokens_of(text) == naive


@given(documents, st.integers(2, 6))
def test_any_order_can_be_counted_from_the_stream(document, order):
    model = model_of(text_of(document))
    expected = {n: c for n, c in naive_counts(document, order).items() if n[0] != "<s>"}
    assert {n: follows(model, *n[:-1])[n[-1]] for n in expected} == expected
