"""/lab rewards"""

import math
from fractions import Fraction
from itertools import chain

from bot.ui import Button, Card, Pen, fraction, plural
from bot.usecases.rewards import Contest, Outcome, Shift

_SHIFTS_SHOWN = 8


def contest_card(pen: Pen, contest: Contest, record: int) -> Card:
    lines = [
        f"{pen.fixed(str(n))} {pen.text(text, 500)}" for n, text in enumerate(contest.texts, 1)
    ]
    lines += [
        "",
        "Vote for the best. When a teacher closes the round, the winner's steps gain a count, and "
        "the steps of the sentence with the fewest votes lose one.",
        pen.small("One private vote each. In a tie, the higher on this list does better."),
    ]
    votes = [
        Button(str(n + 1), "reward-vote", (record, n), "primary") for n in range(len(contest.texts))
    ]
    close = Button("Close the round", "reward-close", (record,))
    return Card("Which is best?", lines, [*votes, close], sources=contest.sources)


def outcome_card(pen: Pen, outcome: Outcome) -> Card:
    lines = []
    for name, place in (("Best", outcome.best), ("Worst", outcome.worst)):
        shifts = outcome.shifts[place]
        moved = {s.ngram: s for s in shifts if _chance(s.before) != _chance(s.after)}
        before, after = (
            _product([getattr(s, when) for s in shifts]) for when in ("before", "after")
        )
        lines += [
            pen.bold(f"{name}, with {plural(outcome.tally[place], 'vote')}"),
            pen.quote(pen.text(outcome.contest.texts[place], 400)),
            f"The whole sentence: {before} → {after}",
            *(_shift_line(pen, shift) for shift in list(moved.values())[:_SHIFTS_SHOWN]),
            "",
        ]
    lines += [
        pen.bold("What to notice"),
        "Nobody wrote any new text: votes alone changed these chances. Chatbots are tuned on "
        "people's ratings in much this way."
        if any(_chance(s.before) != _chance(s.after) for s in chain(*outcome.shifts.values()))
        else "No chance could move: each step was shared by both, or was the only choice.",
        pen.small("No count goes below 1. The changes are one source, which a teacher can remove."),
    ]
    undo = [Button("Undo", "undo", (outcome.source, outcome.source + 1))] if outcome.source else []
    return Card("The class has spoken", lines, undo, sources=outcome.contest.sources)


def _chance(odds: tuple[int, int]) -> float:
    return odds[0] / max(1, odds[1])


def _product(factors: list[tuple[int, int]]) -> str:
    return fraction(math.prod((Fraction(n, total or 1) for n, total in factors), start=Fraction(1)))


def _shift_line(pen: Pen, shift: Shift) -> str:
    before, after = (f"{n:,}/{total:,}" for n, total in (shift.before, shift.after))
    return f"{pen.step(shift.ngram[:-1], shift.ngram[-1])} · {before} → {after}"
