"""The models that `model` can name. Each file here lists some, as PREDICTORS."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from bot.ngram import Model, Predictor


@dataclass(frozen=True)
class NamedPredictor:
    name: str
    sees: int  # the most tokens that it looks back at
    make: Callable[[Model], Predictor]


@cache
def registered() -> dict[str, NamedPredictor]:
    files = (import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return {predictor.name: predictor for file in files for predictor in file.PREDICTORS}
