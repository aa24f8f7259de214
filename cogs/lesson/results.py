"""What a reveal shows: the votes, the pooled results and the teams."""

from collections import Counter

from bot.core.contest import rank_of
from bot.ui import Pen, Picture, bar, percent, plural
from bot.ui.plots import Bar, bar_columns
from cogs.lesson.plan import LETTERS, Step
from cogs.lesson.pools import BOTS_ROLLS, MEASURED
from cogs.lesson.taking_part import Progress

_FEWEST_POOLED = 5


def vote_lines(pen: Pen, progress: Progress) -> list[str]:
    step = progress.running.step
    tally = Counter(each.vote for each in progress.responses if each.vote is not None)
    lines = []
    for place, option in enumerate(step.vote):
        shown = pen.text(option, 300)
        shown = f"{pen.bold(shown)} ✅" if option == step.right else shown
        lines.append(f"{pen.fixed(LETTERS[place])} {shown}")
        if tally:
            lines.append(
                f"{pen.fixed(bar(tally[place] / tally.total()))} {plural(tally[place], 'vote')}"
            )
    return lines


def pooled(pen: Pen, progress: Progress) -> tuple[list[str], Picture]:
    step, lines, who = progress.running.step, [], "The class"
    tally = Counter(each.result for each in progress.responses if each.is_done)
    counts = [tally[place] for place in range(len(step.outcomes))]
    if sum(counts) < _FEWEST_POOLED:
        lines.append(f"Fewer than {_FEWEST_POOLED} did this, so the bot had {BOTS_ROLLS} goes.")
        counts, who = [each.bots_count for each in step.outcomes], "The bot"
    size, labels = sum(counts), [pen.plain(each.label, 24) for each in step.outcomes]
    got = [Bar(label, n / size, str(n)) for label, n in zip(labels, counts, strict=True)]
    if step.pool == "copied":
        lines.append(pen.bold(f"{counts[1]} of {size} sentences were not in the text."))
        return lines, bar_columns(f"{size} sentences", [(who, got)])
    said = [
        Bar(label, each.chance, f"{round(each.chance * size, 1):g}")
        for label, each in zip(labels, step.outcomes, strict=True)
    ]
    rolled = f"{counts[0]} of {size} rolled “{pen.escape(labels[0])}”"
    lines.append(pen.bold(f"{rolled}, and the row said {said[0].figure}."))
    lines.append(pen.small(f"The row gives it {percent(step.outcomes[0].chance)} of the rolls."))
    return lines, bar_columns(f"{size} rolls", [(who, got), ("The row said", said)])


def expected_line(step: Step) -> str:
    if step.pool == "copied":
        new = percent(step.outcomes[1].chance)
        return f"Of {MEASURED} that the bot wrote, {new} were not in the text."
    chances = ", ".join(f"{each.label} {percent(each.chance)}" for each in step.outcomes)
    return f"The row says: {chances}."


def contest(pen: Pen, progress: Progress) -> tuple[list[str], Picture | None]:
    lines = ["The secret text was:", pen.quote(pen.text(progress.running.step.secret, 600)), ""]
    entries, bars = sorted(progress.entries.items(), key=lambda each: each[1].standing), []
    for name, entry in entries:
        team = f"{pen.bold(pen.text(name))} · {plural(entry.words, 'word')}"
        if entry.has_the_secret:
            lines.append(f"🚩 {team} · not ranked: it has the secret")
            continue
        rank = rank_of(entry, [*progress.entries.values()])
        lines.append(f"{pen.fixed(str(rank))} {team} · surprise {entry.surprise:.2f}")
        bars.append(Bar(pen.plain(name, 24), entry.surprise, f"{entry.surprise:.2f}"))
    if not entries:
        lines.append("No team wrote anything.")
    return lines, bar_columns("The shortest bar wins", [("Surprise", bars)]) if bars else None
