"""/lab facts"""

from bot.labs.facts import MEASURED, Facts
from bot.steering.options import TABLE_NAMES
from bot.text import START, write
from bot.ui import Card, Pen, plural
from bot.ui.plots import Bar, bar_columns


def facts_card(pen: Pen, found: Facts, seed: int) -> Card:
    lines = [
        f"A scratch {TABLE_NAMES[found.order]} learnt {found.learnt} true sentences, and wrote:",
        "",
    ]
    lines += [
        f"{'📖' if is_copied else '🆕'} {pen.text(text, 200)}"
        for text, is_copied in found.sentences
    ]
    lines += [pen.small("📖 copied · 🆕 not in the text, which may be true or not"), ""]
    if fork := found.fork:
        lost = fork.before[: len(fork.before) - len(fork.context) + fork.context.count(START)]
        saw = f"only {pen.bold(pen.phrase(fork.context))}" if fork.context else "no words"
        lines += [
            pen.bold("Where it left the text"),
            f"After “{pen.text(write(fork.before), 200)}”, it saw {saw}."
            + (f" It had lost “{pen.text(write(lost))}”." if lost else ""),
            f"It had {plural(fork.choices, 'choice')}, and rolled "
            f"{pen.bold(pen.phrase([fork.picked]))}. "
            f"The text says “{pen.text(fork.in_the_text)}”",
            "",
        ]
    new = found.new
    lines += [
        pen.bold("What to notice"),
        f"Of {MEASURED} sentences, the trigram made up {new[3]} and the 6-gram {new[6]}.",
        "A longer context stops it making things up, but then it can only repeat its text."
        if new[6] == 0 < new[3]
        else "",
        "The model picks likely words, and never checks a fact. When a chatbot does this, it is "
        "called a hallucination.",
        pen.small(f"seed {seed}"),
    ]
    bars = [Bar(TABLE_NAMES[order], count / MEASURED) for order, count in new.items()]
    picture = bar_columns("Longer contexts", [("Sentences that are not in the text", bars)])
    return Card("Why models make things up", lines, picture=picture)
