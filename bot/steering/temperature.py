"""Temperatures as people name them, and the chances that they give."""

import math
from collections.abc import Sequence

from bot.errors import UserError, shorten
from bot.ngram.sampling import heat

NAMED = {"cold": 0.0, "cool": 0.5, "normal": 1.0, "hot": 2.0, "boiling": math.inf}


def chances(counts: Sequence[int], temperature: float) -> list[float]:
    weights = heat(counts, temperature)
    total = sum(weights)
    return [weight / total for weight in weights]


def parse_temperature(text: str) -> float:
    typed = text.strip().lower()
    if typed in NAMED:
        return NAMED[typed]
    try:
        temperature = float(typed.replace(",", "."))
    except ValueError:
        temperature = math.nan
    if not temperature >= 0:
        raise UserError(
            f"“{shorten(text)}” is not a temperature. "
            f"Pick {', '.join(NAMED)}, or type a number from 0 up."
        )
    return temperature


def temperature_name(temperature: float) -> str:
    for name, value in NAMED.items():
        if value == temperature:
            return name
    return f"T = {temperature:g}"


def colder(temperature: float) -> float:
    return max((value for value in NAMED.values() if value < temperature), default=0.0)


def hotter(temperature: float) -> float:
    return min((value for value in NAMED.values() if value > temperature), default=math.inf)


REHEAT = {"colder": colder, "hotter": hotter}
