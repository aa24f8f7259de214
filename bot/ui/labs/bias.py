"""/lab bias"""

from bot.labs.bias import Bias
from bot.ui import Card, Pen, plural
from bot.ui.plots import Bar, bar_columns
from bot.ui.step import quotation

_QUOTED = 3


def bias_card(pen: Pen, found: Bias) -> Card:
    names = [pen.phrase(context) for context in found.contexts]
    lines = [
        f"{pen.bold(names[0])} is in the text {plural(found.totals[0], 'time')}, and "
        f"{pen.bold(names[1])} {plural(found.totals[1], 'time')}.",
        "",
    ]
    for each in found.differing[:_QUOTED]:
        (one, other), word = each.counts, pen.bold(pen.phrase([each.token]))
        side = names[one * found.totals[1] < other * found.totals[0]]
        lines.append(f"{word} is likelier after “{side}”:")
        if quoted := each.quote:
            lines += [quotation(pen, quoted), pen.small(f"From {pen.text(quoted.title)}"), ""]
    if not found.differing:
        lines.append(
            "No word differs by more than luck could explain. That does not show that the text is "
            "fair: there may be too little of it. Try shorter contexts, such as “she” and “he”."
            if any(len(context) > 1 for context in found.contexts)
            else "No word differs by more than luck could explain. There may be too little text."
        )
    lines += [
        pen.bold("What to notice"),
        "A model has no opinions. It mirrors its text, with any bias that is in it, and so do "
        "large models.",
    ]
    shown = found.differing or found.commonest
    columns = [
        (
            f"After “{' '.join(pen.labels(context))}”",
            [
                Bar(
                    f"{pen.labels([*context, e.token], 14)[-1]} ×{e.counts[side]:,}",
                    e.counts[side] / total,
                )
                for e in shown
            ],
        )
        for side, (context, total) in enumerate(zip(found.contexts, found.totals, strict=True))
    ]
    title = "The words that differ most" if found.differing else "The commonest words"
    note = "" if found.differing else "Any gap between these bars could be luck."
    return Card("Two contexts", lines, picture=bar_columns(title, columns, note) if shown else None)
