"""/lab similar"""

from bot.labs.similar import Alike
from bot.ui import Card, Pen, bar, percent


def similar_card(pen: Pen, word: str, found: list[Alike]) -> Card:
    shown = pen.bold(pen.phrase([word]))
    lines = [
        f"These keep the same company as {shown}:"
        if found
        else f"No word shares a neighbour with {shown}."
    ]
    for alike in found:
        name = pen.bold(pen.phrase([alike.word]))
        places = [f"“{pen.words([other, alike.word])[0]} …”" for other in alike.after]
        places += [f"“… {pen.words([alike.word, other])[1]}”" for other in alike.before]
        lines.append(
            f"{pen.fixed(bar(alike.similarity))} {name} · {percent(alike.similarity)} alike"
        )
        lines.append(pen.small("Both fit " + ", ".join(places)))
    lines += [
        "",
        pen.bold("What to notice"),
        "The model has no dictionary: it knows a word only by its neighbours. That is enough to "
        "put names with names, and even opposites together. Large models build their word "
        "embeddings on the same idea.",
    ]
    return Card("Similar words", lines)
