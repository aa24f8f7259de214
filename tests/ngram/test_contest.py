import pytest

from bot.core.contest import enter
from bot.ngram.counting import model_of

SECRET = "Rain is coming. It will be cold, wet and windy. Take a warm coat."
HONEST = "It will be sunny in the south. Rain is likely. It will be cold and windy. Take a hat."


def entry(*texts, secret=SECRET, allowance=60):
    return enter(model_of(*texts).sources, allowance, secret)


@pytest.mark.parametrize(
    "texts",
    [
        [SECRET],
        [SECRET.replace(",", "").upper()],
        ["Take a warm coat.", "Hello.", "It will be cold, wet and windy.", "Rain is coming."],
    ],
)
def test_a_group_that_has_the_secret_is_flagged(texts):
    assert entry(*texts).has_the_secret


@pytest.mark.parametrize("secret", [SECRET, "It will be sunny", "Rain."])
def test_an_honest_group_is_not(secret):
    assert not entry(HONEST, secret=secret).has_the_secret


def test_only_the_allowance_counts():
    bulk = "Stir the soup and add a warm egg. " * 200
    assert entry(bulk, SECRET) == entry(bulk)
    assert entry(bulk).words == 60
    assert entry(HONEST).surprise < entry(bulk).surprise
