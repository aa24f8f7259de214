"""/compare"""

from bot.ngram import Stop
from bot.steering.options import TABLE_NAMES
from bot.steering.temperature import temperature_name
from bot.ui import Card, Menu, Pen, percent, plural
from bot.usecases.compare import MANY, Comparison


def comparison_card(pen: Pen, comparison: Comparison) -> Card:
    lines = []
    for name, writing in comparison.samples.items():
        made = writing.explanation
        facts = [] if made.stop is Stop.END else [f"Stopped early: {made.stop}"]
        if comparison.by == "model":
            copied = made.copied.length if made.copied else 0
            facts.insert(0, f"Longest copy: {copied} of {plural(len(made.words), 'token')}")
        lines += [pen.bold(name.title()), pen.quote(pen.text(made.text, 550))]
        lines += [pen.small(" · ".join(facts)), ""] if facts else []
    lines += [pen.bold("What to notice"), _lesson(comparison)]
    for order, size in comparison.sizes.items() if comparison.by == "model" else ():
        forced = percent(size.forced / max(1, size.contexts))
        lines.append(f"{forced} of the {TABLE_NAMES[order]}'s contexts have only one choice.")
    first = next(iter(comparison.samples.values()))
    by_model, options = comparison.by == "model", first.options
    same = temperature_name(options.temperature) if by_model else TABLE_NAMES[options.order]
    lines.append(pen.small(f"{same} · seed {first.seed}"))
    whys: list[tuple[str, int | str]] = [
        (name.title(), each.record) for name, each in comparison.samples.items() if each.record
    ]
    title = "Bigram beside trigram" if comparison.by == "model" else "From cold to boiling"
    return Card(title, lines, menu=Menu("Why these words?", "why", (), whys) if whys else None)


def _lesson(comparison: Comparison) -> str:
    low, high = comparison.measured.values()
    if comparison.by == "temperature":
        facts = f"In {MANY} tries each, cold wrote {plural(int(low), 'different sentence')}"
        facts += f" and boiling {high:.0f}."
        more, other = "Heat gives rare words their chance.", "Heat adds no variety here."
        return f"{facts} {more if high > low else other}"
    low, high = round(100 * low), round(100 * high)
    facts = f"In {MANY} tries each, the longest copies were {low}% of what the bigram wrote, "
    facts += f"and {high}% for the trigram."
    more, other = (
        "With more context, more is copied.",
        "More context did not mean more copying here.",
    )
    return f"{facts} {more if high > low else other}"
