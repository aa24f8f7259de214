"""/lab memory"""

from bot.labs.memory import Memory
from bot.ui import Card, Pen, percent
from bot.ui.plots import Bar, bar_columns


def memory_card(pen: Pen, found: Memory) -> Card:
    lines = [pen.quote(pen.text(found.text, 700) + " …"), ""]
    was, now = found.before.get(found.word, 0), found.after[found.word]
    if not found.context:
        lines.append(
            "The prompt's last word is not in it earlier, so there is nothing to remember. "
            "Try ending on a word that you have used already."
        )
    elif now > was:
        lines.append(
            f"Earlier in the prompt: {pen.step(found.context, found.word)}. Counting the prompt "
            f"too takes its chance from {percent(was)} to {percent(now)}."
        )
    else:
        lines.append("The prompt agrees with the model, so counting it changes nothing.")
    lines += [
        "",
        pen.bold("What to notice"),
        "The channel's model has not changed: the prompt's counts are gone after this answer. A "
        "chatbot picks up a name from your message in much this way, without being trained again.",
    ]
    columns = [
        (name, [Bar(pen.labels([*found.history[-12:], t], 14)[-1], p) for t, p in shares.items()])
        for name, shares in (("The trigram alone", found.before), ("With the prompt", found.after))
    ]
    note = "On the right, half of each chance comes from the prompt." if found.context else ""
    return Card(
        "Learning from the prompt", lines, picture=bar_columns("What comes next?", columns, note)
    )
