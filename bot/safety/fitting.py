"""Fitting the listener's classifiers takes some seconds, so the result is kept beside its model."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from bot.safety import examples
from bot.safety.classifier import Classifier
from bot.safety.encoder import Encoder
from bot.safety.examples import Examples

_VERSION = 1  # raise it when a change to the code should fit them again


def fitted_classifiers(
    encoder: Encoder, folder: Path, progress: Callable[[str], None]
) -> dict[str, Classifier]:
    if fitted_path(folder).exists():
        return _load(fitted_path(folder))
    progress("Fitting the listener to its examples, this once…")
    subjects = examples.subjects()
    del subjects["character"]  # they are allowed by name, and look just like other people
    sets = {
        "messages": examples.messages(),
        "subjects": subjects,
        "replies": examples.replies(),
        "kinds": examples.kinds(),
    }
    classifiers = {name: fit(encoder, labelled) for name, labelled in sets.items()}
    with suppress(OSError):  # in a folder that cannot be written, they are fitted at each start
        save(classifiers, folder)
    return classifiers


def fitted_path(folder: Path) -> Path:
    return folder / f"fitted-{_VERSION}-{examples.fingerprint()}.npz"


def fit(encoder: Encoder, labelled: Examples) -> Classifier:
    vectors = [encoder.vector(text) for texts in labelled.values() for text in texts]
    answers = [label for label, texts in labelled.items() for _ in texts]
    return Classifier.fit(np.array(vectors), answers)


def save(classifiers: dict[str, Classifier], folder: Path) -> None:
    arrays = {
        f"{name}.{part}": array
        for name, classifier in classifiers.items()
        for part, array in vars(classifier).items()
    }
    unfinished = folder / f"unfinished-{os.getpid()}.npz"
    np.savez(unfinished, **arrays)
    for outdated in folder.glob("fitted-*.npz"):
        outdated.unlink()
    unfinished.replace(fitted_path(folder))


def _load(path: Path) -> dict[str, Classifier]:
    with np.load(path) as arrays:
        names = {key.partition(".")[0] for key in arrays}
        return {
            name: Classifier(
                arrays[f"{name}.labels"].tolist(),
                arrays[f"{name}.examples"],
                arrays[f"{name}.weights"],
            )
            for name in names
        }
