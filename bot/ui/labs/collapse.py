"""/lab collapse"""

from bot.labs.collapse import Collapse
from bot.ui import Card, Pen, plural
from bot.ui.plots import line_plot


def collapse_card(pen: Pen, result: Collapse, seed: int) -> Card:
    text = "the first" if result.is_excerpt else "this text's"
    lines = [
        f"A scratch model learnt {text} {plural(result.tokens, 'token')}, and wrote as much again. "
        "The next model learnt from that, and so on. The channel's model has not changed.",
    ]
    lineages = {"own output only": result.alone, "original kept in": result.with_original}
    for name, lineage in lineages.items():
        lines += ["", pen.bold(name.capitalize())]
        lines.append(pen.quote(pen.text(" ".join(lineage.last_sentences), 300)))
    lines += [
        "",
        pen.bold("What to notice"),
        *_lesson(result),
        pen.small(f"seed {seed}"),
    ]
    sizes_by_name = {name: lineage.vocabulary for name, lineage in lineages.items()}
    generations = list(range(len(result.alone.vocabulary)))
    picture = line_plot(
        "Different words written", "generation", "words", generations, sizes_by_name
    )
    return Card("Model collapse", lines, picture=picture)


def _lesson(result: Collapse) -> list[str]:
    start, *_, alone = result.alone.vocabulary
    kept, came_back = result.with_original.vocabulary[-1], result.with_original.came_back
    if alone >= start:
        return [f"No word was lost: all {start:,} were written again. Try a longer text."]
    return [
        f"On its own output, it went from {start:,} different words to {alone:,}. A word that one "
        "generation does not write is lost for good.",
        f"With the original kept in, it ended on {kept:,}, and "
        + (
            f"{plural(came_back, 'lost word')} came back."
            if came_back
            else "no lost word came back."
        ),
        "Large models run the same risk, as the web fills with text that models wrote.",
    ]
