"""/compare"""

from bot.ngram import Stop
from bot.steering.options import TABLE_NAMES
from bot.steering.temperature import temperature_name
from bot.ui import Card, Menu, Pen, percent, plural
from bot.usecases.compare import Comparison

_LESSONS = {
    "model": "More context reads better, but leaves fewer choices, so more is simply copied.",
    "temperature": "Cold plays safe and repeats itself. Heat gives rare words their chance.",
}


def comparison_card(pen: Pen, comparison: Comparison) -> Card:
    lines = []
    for name, writing in comparison.samples.items():
        made = writing.explanation
        copied = made.copied.length if made.copied else 0
        share = percent(copied / max(1, len(made.words)))
        facts = f"Longest copy: {copied} of {plural(len(made.words), 'token')} ({share})"
        facts += "" if made.stop is Stop.END else f" · stopped: {made.stop}"
        lines += [pen.bold(name.title()), pen.quote(pen.text(made.text, 550)), pen.small(facts), ""]
    for order, size in comparison.sizes.items():
        forced = percent(size.forced / max(1, size.contexts))
        table = pen.bold(f"{TABLE_NAMES[order].title()} table:")
        lines.append(
            f"{table} {plural(size.rows, 'row')}. {forced} of contexts have only one choice."
        )

    first, *_ = samples = list(comparison.samples.values())
    lesson = _LESSONS[comparison.by]
    if len({sample.explanation.text for sample in samples}) == 1:
        lesson = f"The {comparison.by} changed nothing here. Try another seed, or a longer text."
    options = first.options
    same = (
        temperature_name(options.temperature)
        if comparison.by == "model"
        else TABLE_NAMES[options.order]
    )
    lines += [
        "",
        lesson,
        pen.small(" · ".join(filter(None, [same, options.strategy, f"seed {first.seed}"]))),
    ]
    whys: list[tuple[str, int | str]] = [
        (name.title(), each.record) for name, each in comparison.samples.items() if each.record
    ]
    title = "Bigram beside trigram" if comparison.by == "model" else "From cold to boiling"
    return Card(title, lines, menu=Menu("Why these words?", "why", (), whys) if whys else None)
