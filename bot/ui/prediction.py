"""What can come next: a chart, the same figures in words, and a menu to build a sentence."""

import math

from bot.labs.dice import DiceRange, dice_ranges
from bot.steering.temperature import temperature_name
from bot.text import ends_sentence
from bot.ui import Button, Card, Menu, Pen, Picture, percent, plural
from bot.ui.step import strategy_line, temperature_line, times, why_this_context
from bot.usecases.predict import IN_MENU, Prediction

_BARS = 10
_WORDS_READ = 12  # a masked phrase can be longer than the context


def prediction_card(pen: Pen, prediction: Prediction) -> Card:
    record = prediction.record
    candidates, options, total = prediction.candidates, prediction.options, prediction.total
    before = [word.lower() for word in prediction.words[-_WORDS_READ:]]
    pen = pen.reading(before)
    labels = [pen.labels([*before, each.token])[-1] for each in candidates[:IN_MENU]]
    lines = (
        [pen.quote(pen.text(_last_of(prediction.text), 900) + " …"), ""] if prediction.text else []
    )
    if prediction.words and ends_sentence(prediction.words[-1]):
        lines = [pen.quote(pen.text(_last_of(prediction.text), 900)), ""]
        lines.append(pen.bold("The sentence is finished.") + " These words could start another.")
    lines.append(why_this_context(pen, prediction.context, prediction.history, prediction.reason))
    if near := [pen.bold(pen.phrase([word])) for word in prediction.near_spellings]:
        lines.append(f"Did you mean {' or '.join(near)} for “{pen.phrase([prediction.unknown])}”?")
    lines += ["", f"{plural(len(candidates), 'choice')}, seen {plural(total, 'time')} in all."]
    listed = []  # the terminal has no chart

    rest = candidates[_BARS:]
    share = min(1.0, sum(each.probability for each in rest))
    *ranges, left = dice_ranges([*(each.probability for each in candidates[:_BARS]), share], 2)
    bars = []
    for label, each, dice in zip(labels, candidates, ranges, strict=False):
        chance = percent(each.probability)
        if each.struck:
            chance = f"struck out (was {percent(each.count / total)})"
        listed.append(f"{pen.bold(pen.escape(label))} {times(each)} · {chance}{_rolls(dice)}")
        bars.append(_bar(label, each.count, each.probability, total, str(dice), each.struck))
    if rest:
        count, others = sum(each.count for each in rest), plural(len(rest), "other")
        listed.append(f"{others} ×{count:,} · {percent(share)}{_rolls(left)}")
        bars.append(_bar(f"({others})", count, share, total, str(left)) | {"rest": True})
    lines += [] if pen.has_buttons else listed
    if options.strategy:
        struck = sum(each.struck for each in candidates)
        lines.append(strategy_line(options, struck, len(candidates), total))
    weighed = candidates if "top-p" in options.strategy else [c for c in candidates if not c.struck]
    is_even = len({each.count for each in weighed}) == 1
    heat = "No choice is ahead of another, so temperature changes nothing here."
    lines.append(pen.small(heat if is_even else temperature_line(options)))
    lines.append(pen.small("Dice: two ten-sided ones, read as 00 to 99."))

    after = " ".join(pen.labels(prediction.context)) or "any word"
    heading = f"After “{after}” · {temperature_name(options.temperature)}"
    alt = f"Bar chart. {heading}: " + ", ".join(
        f"{b['label']} ×{b['count']} {b['percent']} (dice {b['dice'] or 'none'})" for b in bars
    )
    picture = Picture("bars", {"title": heading, "bars": bars}, alt)
    if record is None:
        return Card("What comes next?", lines, picture=picture, sources=prediction.sources)
    buttons = [
        Button("Colder", "predict-heat", (record, "colder"), enabled=options.temperature > 0),
        Button(
            "Hotter", "predict-heat", (record, "hotter"), enabled=options.temperature < math.inf
        ),
        Button("Take back a word", "predict-back", (record,), enabled=bool(prediction.text)),
    ]
    picks: list[tuple[str, int | str]] = [
        (f"{label} · {percent(each.probability)}", place)
        for place, (label, each) in enumerate(zip(labels, candidates, strict=False))
        if not each.struck
    ]
    menu = Menu("Pick the next word…", "predict-pick", (record,), picks)
    return Card("What comes next?", lines, buttons, menu, picture, sources=prediction.sources)


def _rolls(dice: DiceRange) -> str:
    return f" · dice {dice}" if dice.rolls else ""


def _last_of(text: str) -> str:
    return text if len(text) <= 600 else "… " + text[-600:].partition(" ")[2]


def _bar(
    label: str, count: int, chance: float, total: int, dice: str, is_struck: bool = False
) -> dict[str, object]:
    return {
        "label": label,
        "count": f"{count:,}",
        "chance": chance,
        "before": count / total,
        "percent": "struck out" if is_struck else percent(chance),
        "dice": dice,
        "rest": False,
    }
