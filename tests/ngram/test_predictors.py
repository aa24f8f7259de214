"""Every registered model can be walked, heated and explained truly."""

import re
from random import Random

import pytest

from bot.core.predicting import predict
from bot.core.writing import with_quotes, write_explained
from bot.ngram.counting import model_of
from bot.predictors import registered
from bot.safety.masking import mask_for
from bot.steering.options import Options
from bot.ui import DiscordPen, Pen
from bot.ui.step import step_card
from bot.ui.why import glance_card
from cogs.predict import prediction_card
from tests.ngram.helpers import follows

TEXTS = [
    "The hen ate a seed. The hen ate a worm. The pig ate a seed. A fox ate the hen.",
    "The pig saw a fox. A seed fell. The hen saw a seed!",
]
each_model = pytest.mark.parametrize("name", registered())


def true_counts(model, token, context, mix):
    return [
        follows(model, *each).get(token, 0) for each in [row.context for row in mix] or [context]
    ]


@each_model
@pytest.mark.parametrize("temperature", [0, 0.5, 1, 2])
def test_each_step_has_its_true_counts_chance_and_quotation(name, temperature):
    model, pen = model_of(*TEXTS), Pen(mask_for(None))
    for seed in range(15):
        writing = write_explained(model, Options("", name, temperature, sentences=2), seed)
        words = writing.explanation.words
        writing = with_quotes(model, writing, range(len(words)))
        assert f"{name} · seed" in glance_card(DiscordPen(pen.mask), writing).text
        for place, word in enumerate(writing.explanation.words):
            choice, chosen = word.choice, word.choice.chosen
            counts = true_counts(model, word.token, choice.context, choice.mix)
            assert (chosen.count, choice.total) == (counts[0], model.row(choice.context).total)
            picked = re.search(r".* ← picked", step_card(pen, writing, place).text)[0]
            assert list(map(int, re.findall(r"×(\d+)", picked))) == counts
            assert choice.quote.title in {f"text {n}" for n in writing.sources}
            assert len(choice.context) <= max(1, registered()[name].sees)
            if temperature and len(choice.candidates) == choice.choices:
                plain = [each.plain_chance(choice.total, choice.mix) for each in choice.candidates]
                heated = [chance ** (1 / temperature) for chance in plain]
                assert sum(plain) == pytest.approx(1)
                wanted = [weight / sum(heated) for weight in heated]
                assert [each.probability for each in choice.candidates] == pytest.approx(wanted)


@each_model
def test_a_chart_has_the_true_counts_and_a_walk_keeps_to_its_chances(name):
    model, dice, options = model_of(*TEXTS), Random(1), Options("ate a", name, 2, length=1)
    prediction = predict(model, options)
    best = prediction.candidates[0]
    card = prediction_card(Pen(mask_for(None)), prediction)
    counts = true_counts(model, best.token, prediction.context, prediction.mix)
    assert f"{best.token} {' and '.join(f'×{n}' for n in counts)} ·" in card.text
    picks = [
        write_explained(model, options, 0, dice=dice).explanation.words[-1] for _ in range(1000)
    ]
    share = sum(word.token == best.token for word in picks) / 1000
    assert share == pytest.approx(best.probability, abs=0.05)
