"""/lab similar"""

from bot.labs.similar import Alike
from bot.ui import Card, Pen, bar, percent


def similar_card(pen: Pen, word: str, found: list[Alike]) -> Card:
    shown = pen.bold(pen.phrase([word]))
    if not found:
        return Card(
            "Similar words",
            [f"No word shares a neighbour with {shown}.", "Try a commoner word, or more text."],
        )
    lines = [f"These keep the same company as {shown}:"]
    for alike in found:
        name = pen.bold(pen.phrase([alike.word]))
        places = [f"“{pen.words([other, alike.word])[0]} …”" for other in alike.after]
        places += [f"“… {pen.words([alike.word, other])[1]}”" for other in alike.before]
        lines.append(
            f"{pen.fixed(bar(alike.similarity))} {name} · {percent(alike.similarity)} alike"
        )
        lines.append(pen.small("Both fit " + " and ".join(places)))
    lines += [
        "",
        pen.bold("What to notice"),
        "The model has no dictionary. It matched these words only by the words beside them. Large "
        "models build their word embeddings on the same idea.",
    ]
    return Card("Similar words", lines)
