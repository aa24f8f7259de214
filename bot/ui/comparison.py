"""/compare"""

from bot.ngram import Stop
from bot.steering.options import TABLE_NAMES
from bot.steering.temperature import temperature_name
from bot.ui import Card, Menu, Pen, Picture, percent, plural
from bot.ui.plots import line_plot
from bot.usecases.compare import MANY, Comparison

_TITLES = {
    "model": "Bigram beside trigram",
    "temperature": "From cold to boiling",
    "context": "From no context to five words",
}


def comparison_card(pen: Pen, comparison: Comparison) -> Card:
    lines, samples, by = [], comparison.samples, comparison.by
    for name, writing in samples.items():
        made = writing.explanation
        facts = [] if made.stop is Stop.END else [f"Stopped early: {made.stop}"]
        if by != "temperature":
            copied = made.copied.length if made.copied else 0
            facts.insert(0, f"Longest copy: {copied} of {plural(len(made.words), 'token')}")
        text = pen.text(made.text, 250 if by == "context" else 550)
        lines += [pen.bold(name.capitalize()), pen.quote(text)]
        lines += [pen.small(" · ".join(facts)), ""] if facts else []
    lines += [pen.bold("What to notice"), *_lesson(comparison)]
    for order, size in comparison.sizes.items() if by == "model" else ():
        forced = percent(size.forced / max(1, size.contexts))
        lines.append(f"{forced} of the {TABLE_NAMES[order]}'s contexts have only one choice.")
    first = next(iter(samples.values()))
    model, heat = TABLE_NAMES[first.options.order], temperature_name(first.options.temperature)
    lines.append(pen.small(f"{model if by == 'temperature' else heat} · seed {first.seed}"))
    whys: list[tuple[str, int | str]] = [
        (name.capitalize(), each.record) for name, each in samples.items() if each.record
    ]
    menu = Menu("Why these words?", "why", (), whys) if whys else None
    picture = _plot(comparison) if by == "context" else None
    shown = frozenset[int]().union(*(each.quoted for each in samples.values()))
    return Card(_TITLES[by], lines, menu=menu, picture=picture, sources=shown)


def _lesson(comparison: Comparison) -> list[str]:
    (first, low), *_, (last, high) = comparison.measured.items()
    if comparison.by == "temperature":
        wrote = plural(low.different, "different sentence")
        is_more = high.different > low.different
        return [
            f"In {MANY} tries each, cold wrote {wrote} and boiling {high.different}.",
            "Heat gives rare words their chance." if is_more else "Heat adds no variety here.",
        ]
    less, more = round(100 * low.copied), round(100 * high.copied)
    return [
        f"In {MANY} tries each, the longest copies were {less}% of what the {first} wrote, "
        f"and {more}% for the {last}.",
        "With more context, more is copied."
        if more > less
        else "More context did not mean more copying here.",
    ]


def _plot(comparison: Comparison) -> Picture:
    measured = comparison.measured.values()
    shares = {
        "copied": [round(100 * each.copied) for each in measured],
        "only one choice": [round(100 * each.forced) for each in measured],
    }
    return line_plot(
        "What more context does", "words of context", "% of tokens", [*range(6)], shares
    )
