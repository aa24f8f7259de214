"""A prediction as bars, each with its chance, its count and its range on the dice."""

from dataclasses import dataclass

from bot.core.predicting import Prediction
from bot.ngram import Candidate
from bot.ngram.dice import DiceRange, dice_ranges
from bot.steering.temperature import temperature_name
from bot.ui import Pen, Picture, percent, plural

BARS = 10
_WORDS_READ = 12  # a masked phrase can be longer than the context


@dataclass(frozen=True)
class ChartBar:
    label: str
    count: str
    chance: float
    plain_chance: float  # before the strategy and the temperature
    dice: DiceRange
    is_struck: bool = False
    is_the_rest: bool = False

    @property
    def percent(self) -> str:
        return "struck out" if self.is_struck else percent(self.chance)


def words_before(prediction: Prediction) -> list[str]:
    return [word.lower() for word in prediction.words[-_WORDS_READ:]]


def candidate_labels(pen: Pen, prediction: Prediction, most: int) -> list[str]:
    before = words_before(prediction)
    return [pen.labels([*before, each.token])[-1] for each in prediction.candidates[:most]]


def chart_bars(pen: Pen, prediction: Prediction) -> list[ChartBar]:
    """The likeliest few, and then one for all the rest."""
    drawn, rest = prediction.candidates[:BARS], prediction.candidates[BARS:]
    rest_chance = min(1.0, sum(each.probability for each in rest))
    *ranges, rest_range = dice_ranges([*(each.probability for each in drawn), rest_chance])
    labels, bars = candidate_labels(pen, prediction, BARS), []
    for label, each, dice in zip(labels, drawn, ranges, strict=True):
        plain = each.plain_chance(prediction.total, prediction.mix)
        bars.append(ChartBar(label, _counts([each]), each.probability, plain, dice, each.struck))
    if rest:
        label = f"({plural(len(rest), 'other')})"
        plain = sum(each.plain_chance(prediction.total, prediction.mix) for each in rest)
        bars.append(
            ChartBar(label, _counts(rest), rest_chance, plain, rest_range, is_the_rest=True)
        )
    return bars


def _counts(candidates: list[Candidate]) -> str:
    """Their total in the row, or in each row of a mix."""
    rows = zip(*(each.mixed_counts or [each.count] for each in candidates), strict=True)
    counts = " and ".join(f"{sum(counts):,}" for counts in rows)
    added = sum(each.added for each in candidates)
    return f"{counts}+{added:,}" if added else counts


def prediction_chart(pen: Pen, prediction: Prediction) -> Picture:
    bars = chart_bars(pen, prediction)
    after = " ".join(pen.labels(prediction.context)) or "any word"
    heading = f"After “{after}” · {temperature_name(prediction.options.temperature)}"
    drawn = [
        {
            "label": bar.label,
            "count": bar.count,
            "chance": bar.chance,
            "before": bar.plain_chance,
            "percent": bar.percent,
            "dice": str(bar.dice),
            "rest": bar.is_the_rest,
        }
        for bar in bars
    ]
    listed = (f"{b.label} ×{b.count} {b.percent} (dice {str(b.dice) or 'none'})" for b in bars)
    alt = f"Bar chart. {heading}: {', '.join(listed)}"
    return Picture("bars", {"title": heading, "bars": drawn}, alt)
