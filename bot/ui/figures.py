"""Numbers as people read them."""

import math
from fractions import Fraction


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what might not."""
    if 0 < chance < 0.0001:
        return "<0.01%"
    if 0.999 < chance < 1:
        return ">99.9%"
    digits = 2 if chance < 0.01 else 1
    return f"{100 * chance:.{digits}f}".rstrip("0").rstrip(".") + "%"


def plural(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def bar(chance: float, width: int = 8) -> str:
    filled = max(round(chance * width), chance > 0)
    return "█" * filled + "·" * (width - filled)


def fraction(chance: Fraction) -> str:
    """Exact if it is easy to read.

    >>> fraction(Fraction(2, 5)), fraction(Fraction(7, 90_000))
    ('2/5', 'about 1/12,857')
    """
    if chance.denominator <= 1_000:
        return str(chance)
    if chance > 0.01:
        return f"about {min(round(1_000 * chance), 999)}/1,000"
    power = math.log10(chance.denominator) - math.log10(chance.numerator)
    return about_one_over(-power)


def about_one_over(log10_probability: float) -> str:
    """From a logarithm, since a long sentence's probability is too small for a float."""
    power = -log10_probability
    if power < 9:
        return f"about 1/{10**power:,.{2 if power < 1 else 0}f}".removesuffix(".00")
    exponent = str(round(power)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"about 1/10{exponent}"


def one_in(chance: Fraction) -> str:
    """One form for chances of any size, so that they can be compared at a glance.

    >>> one_in(Fraction(2, 5)), one_in(Fraction(6, 181)), one_in(Fraction(1, 10**12))
    ('1 in 2.5', '1 in 30', '1 in 10¹²')
    """
    if not chance:
        return "0"
    power = math.log10(chance.numerator) - math.log10(chance.denominator)
    if power > -1:
        return f"1 in {round(float(1 / chance), 1):g}"
    return about_one_over(power).replace("about 1/", "1 in ")
