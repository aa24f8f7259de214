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
        sizes = " → ".join(f"{size:,}" for size in lineage.vocabulary)
        lines += ["", pen.bold(name.capitalize()), f"Different words written: {sizes}"]
        lines.append(pen.quote(pen.text(" ".join(lineage.last_sentences), 300)))
    lines += [
        "",
        pen.bold("What to notice"),
        "A word that one generation happens not to write is lost for good, and rare words go "
        "first. With the original kept in, they can come back. Large models run the same "
        "risk as the web fills with text that models wrote.",
        pen.small(f"seed {seed}"),
    ]
    sizes_by_name = {name: lineage.vocabulary for name, lineage in lineages.items()}
    generations = list(range(len(result.alone.vocabulary)))
    picture = line_plot(
        "A shrinking vocabulary", "generation", "different words", generations, sizes_by_name
    )
    return Card("Model collapse", lines, picture=picture)
