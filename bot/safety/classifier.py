"""A linear classifier over a text's likeness to each example (kernel ridge regression).

>>> examples = np.array([[1, 0], [0, 1]], np.float32)
>>> scores = Classifier.fit(examples, ["east", "north"]).scores(np.array([0.8, 0.6], np.float32))
>>> max(scores, key=scores.get)
'east'
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from bot.safety.encoder import Vectors

_SHARPNESS = 2  # how quickly likeness falls as two vectors part
_CAUTION = 0.1  # keeps any one example from counting for too much
# Solving for all the weights at once would need a gigabyte, so they are fitted a batch at a time.
_BATCH, _PASSES = 1_500, 4


@dataclass(frozen=True)
class Classifier:
    labels: list[str]
    examples: Vectors  # a row for each example
    weights: Vectors  # a row for each example, and a column for each label

    @classmethod
    def fit(cls, examples: Vectors, answers: list[str]) -> Self:
        labels = sorted(set(answers))
        wanted = np.array([[answer == label for label in labels] for answer in answers], np.float32)
        weights = np.zeros_like(wanted)
        dice = np.random.default_rng(1)
        for _ in range(_PASSES):
            shuffled = dice.permutation(len(examples))
            for start in range(0, len(shuffled), _BATCH):
                batch = shuffled[start : start + _BATCH]
                alike = likeness(examples[batch], examples)
                alike[np.arange(len(batch)), batch] += _CAUTION
                errors = wanted[batch] - alike @ weights
                weights[batch] += np.linalg.solve(alike[:, batch], errors)
        return cls(labels, examples, weights)

    def scores(self, vector: Vectors) -> dict[str, float]:
        """Near 1 for a label that surely fits, and near 0 for one that does not."""
        scores = likeness(vector, self.examples) @ self.weights
        return dict(zip(self.labels, scores.tolist(), strict=True))


def likeness(vectors: Vectors, examples: Vectors) -> Vectors:
    """1 for the same meaning, and less as the meanings part."""
    cosines = vectors @ examples.T
    alike: Vectors = np.exp(_SHARPNESS * (cosines - 1))
    return alike
