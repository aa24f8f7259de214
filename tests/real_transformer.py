"""The real model, against values recorded from `transformers` 5.27 in float32.

It downloads 271 MB, so it runs only when it is named: pytest tests/real_transformer.py
"""

import psutil
import pytest

from bot.config import Settings
from bot.safety.masking import mask_for
from bot.ui import Pen
from cogs.lab.transformer.asking import ask_transformer
from cogs.lab.transformer.cards import _label, transformer_card
from tests.unit_pages import page, path_of

RECORDED = {
    "It is a truth universally": {" acknowledged": 0.4769, " known": 0.1132, " recognized": 0.0626},
    "Mr Zorblat met Anna. Later Anna waved to Mr": {" Z": 0.5494, ".": 0.2812, " and": 0.0084},
    "The café in 2024 sold": {" out": 0.4498, " ": 0.0555, " for": 0.0512},
}
# The word that Window names, and the token that Attention does. The first prompt is the default.
CLUES = {
    "": ("bike.", "bike"),
    "Mr Zorblat met Anna. Later Anna waved to Mr": ("Mr", "Z"),
    "She was born in Italy, so she speaks fluent": ("Italy,", "Italy,"),
}
PEN = Pen(mask_for(None))


@pytest.mark.settings(model_hub=Settings().model_hub)
async def test_the_real_model(caller):
    for prompt, recorded in RECORDED.items():
        both = await ask_transformer(caller, prompt, 1)
        assert dict(both.reading.candidates[:3]) == pytest.approx(recorded, abs=5e-4)
    for prompt, clue in CLUES.items():
        both = await ask_transformer(caller, prompt, 1, "attention")
        window, attention = (transformer_card(PEN, both, each) for each in ("window", "attention"))
        assert f"jumps when {clue[0]} comes into view" in window.text
        assert f"looks most at {clue[1]}" in attention.text
        assert sum(both.windows.attention[at] for at in both.windows.clue) > 0.5
        labels = [_label(PEN, token) for token in both.offered]
        assert len(set(labels)) == len(labels)
    assert both.reading.parameters == 134_515_008
    assert 5e8 < max(each.memory_info().rss for each in psutil.Process().children()) < 1e9
    assert await page(caller, 4) == path_of(4).read_text("utf-8"), "python -m tests.unit_pages"
