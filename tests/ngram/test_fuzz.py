"""Repetitive and random texts. With quadratic time, a case would run for many minutes."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.sources.gutenberg import strip_gutenberg
from bot.text.numbering import number_tokens

HEADER = "*** START OF THE PROJECT GUTENBERG EBOOK X ***\n"
PARTS = [
    HEADER,
    *"[Illustration|[|]|CHAPTER |I.|a|Z|.| |\n|\r|-|_|»|猫|www.|End of Project Gutenberg".split(
        "|"
    ),
]


@pytest.mark.parametrize(
    ("part", "tokens"),
    [
        ("🇬🇧", 1),
        (".a", None),
        (".é", None),
        ("-", 0),
        ("_", 0),
        ("A. ", 1),
        ('?" a ', 2),
        ("<:", 1),
    ],
)
def test_a_long_run_of_one_thing_is_read(part, tokens):
    stream = number_tokens("Go " + part * 150_000 + " home.")
    assert [stream.words[number] for number in stream.tokens[[0, -2, -1]]] == ["go", "home", "."]
    assert tokens is None or len(stream.tokens) == pytest.approx(150_000 * tokens, abs=5)


@pytest.mark.parametrize(
    "part", ["[Illustration", "[Illustration [", " ", "\n ", "CHAPTER I ", "End "]
)
def test_a_long_run_of_one_thing_is_cleaned(part):
    cleaned = strip_gutenberg(HEADER + "It began.\n\n" + part * 100_000 + "\n\nIt ended.")
    assert cleaned.lstrip().startswith("It began.")
    assert cleaned.endswith("It ended.")


@given(st.lists(st.sampled_from(PARTS), max_size=30))
def test_any_book_is_cleaned_and_read_or_refused(parts):
    cleaned = strip_gutenberg(HEADER + "".join(parts), "a", "Z.")
    assert "START OF" not in cleaned
    with suppress(UserError):
        stream = number_tokens(cleaned)
        assert 0 < len(stream.openings) < len(stream.tokens)
