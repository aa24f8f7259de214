"""/teacher groups"""

from bot.ui import Card, Pen, plural
from bot.usecases.groups import Groups


def groups_card(pen: Pen, found: Groups) -> Card:
    lines, groups = [], found.groups
    ranked = [round(g.surprise, 2) for g in groups if g.surprise is not None and not g.copied]
    room = min(150, 1_100 // len(groups))
    for group in groups:
        heading = pen.bold(pen.text(group.name, 30))
        if group.copied:
            heading += f" · 🚩 not ranked: it has {group.copied} tokens in a row of the test text"
        elif group.surprise is not None:
            rank = 1 + ranked.index(round(group.surprise, 2))
            heading = f"{pen.fixed(str(rank))} {heading} · surprise {group.surprise:.2f}"
        sizes = (
            f"{plural(group.tokens, 'token')} from {pen.text(', '.join(group.titles), room // 2)}"
        )
        lines += [heading, pen.small(sizes), pen.quote(pen.text(group.sample, room))]
    if found.left_out:
        lines.append(f"{plural(found.left_out, 'older thread')} left out.")
    if ranked:
        lines.append(
            pen.small("Surprise is in bits a character. The lowest guessed the text best.")
        )
    elif not any(group.copied for group in groups):
        lines.append(pen.small("Add a text that no group has seen, to rank them."))
    return Card("Groups", lines)
