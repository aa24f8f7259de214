"""A sentence as one picture: each word shaded by its chance, and each copied stretch underlined."""

import math
from typing import Any

from bot.core.writing import Writing
from bot.ngram import Word
from bot.ngram.provenance import SHORTEST_STRETCH
from bot.text import is_word
from bot.ui import Pen, Picture, percent

_MOST_DRAWN = 50
_DARKEST = 0.001  # a chance this small, or smaller, gets the darkest shade
_LONGEST_TITLE = 28


def shaded_sentence(pen: Pen, writing: Writing) -> Picture:
    made = writing.explanation
    words = made.words[:_MOST_DRAWN]
    labels = pen.masked([word.spelling for word in made.words], 18)
    stretches = [each for each in made.stretches if each.start < len(words)]
    titles = [pen.plain(each.title, _LONGEST_TITLE) for each in stretches]
    boxes = [_box(word, label) for word, label in zip(words, labels, strict=False)]
    for number, stretch in enumerate(stretches):
        for box in boxes[stretch.start : stretch.stop]:
            box["stretch"] = number

    notes = ["Under each word is the chance that it had. The darker, the less likely."]
    if any(box["forced"] for box in boxes):
        notes.append("A dashed box was the only choice.")
    if stretches:
        notes.append(f"A line marks {SHORTEST_STRETCH} or more tokens copied from one source.")
    if len(made.words) > len(words):
        notes.append(f"Only the first {len(words)} of {len(made.words)} tokens are drawn.")

    copies = [
        f"Tokens {each.start + 1} to {each.stop} are from {title}."
        for each, title in zip(stretches, titles, strict=True)
    ]
    chances = ", ".join(_spoken(pen, box) for box in boxes)
    alt = " ".join([*copies, f"Each word and its chance: {chances}."])
    return Picture("sentence", {"words": boxes, "titles": titles, "notes": notes}, alt)


def _box(word: Word, label: str) -> dict[str, Any]:
    box = {"label": label, "figure": "given", "shade": 0.0, "forced": False, "stretch": None}
    if word.choice is None:
        return box
    if word.choice.choices == 1:
        return box | {"figure": "only", "forced": True}
    chance = word.choice.chosen.probability
    return box | {"figure": percent(chance), "shade": min(1.0, math.log(chance, _DARKEST))}


def _spoken(pen: Pen, box: dict[str, Any]) -> str:
    label = box["label"] if is_word(box["label"]) else pen.labels([box["label"]])[0]
    return f"{label} {'100%' if box['forced'] else box['figure']}"
