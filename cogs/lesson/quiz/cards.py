"""A quiz's questions, and their working."""

from collections.abc import Sequence

from bot.store.marks import Attempt, Mark
from bot.ui import Button, Card, Pen
from cogs.lesson.quiz.attempts import Turn

_LETTERS = "ABCD"


def quiz_card(pen: Pen, turn: Turn) -> Card:
    attempt, question, picked = turn.attempt, turn.question, turn.picked
    lines = ["That question's text was removed, so here is another.", ""] * turn.is_replaced
    lines += [pen.quote(pen.text(each, 400)) for each in question.given]
    if question.stand_in:
        lines.append(pen.small(f"From {question.stand_in}"))
    lines += [pen.text(question.ask, 400), ""]
    for at, option in enumerate(question.options):
        sign = "" if picked is None else " ✅" if at == question.answer else " ❌" * (at == picked)
        lines.append(f"{pen.fixed(_LETTERS[at])} {pen.text(option)}{sign}")
    title = f"Question {attempt.answered + 1} of {turn.size}"
    title += "" if attempt.is_first else " (practice)"
    if picked is None:
        assert attempt.record
        buttons = [
            Button(
                letter,
                "quiz-answer",
                (attempt.lesson, attempt.record, attempt.answered, at),
                "primary",
            )
            for at, letter in enumerate(_LETTERS[: len(question.options)])
        ]
        if attempt.answered == 0:
            lines += ["", pen.small("Only you and your teachers can see your marks.")]
        return Card(title, lines, buttons)
    verdict = "Right!" if picked == question.answer else "Not quite."
    lines += ["", f"{pen.bold(verdict)} {pen.text(question.working, 400)}"]
    if turn.marks:
        lines += ["", *_own_marks(pen, attempt, turn.marks)]
    label = "Practise again" if turn.marks else "Next question"
    return Card(title, lines, [Button(label, "quiz", (attempt.lesson,), "primary")])


def _own_marks(pen: Pen, attempt: Attempt, marks: Sequence[Mark]) -> list[str]:
    these = [mark for mark in marks if mark.quiz == attempt.id]
    lines = [pen.bold("You got {} of {}.".format(*tally(these)))]
    if missed := dict.fromkeys(mark.idea for mark in these if not mark.is_right):
        lines.append(f"To work on: {', '.join(missed)}.")
    if first := [m for m in marks if m.is_first and m.lesson == attempt.lesson and m not in these]:
        lines.append("Your first attempt was {} of {}.".format(*tally(first)))
    return lines


def tally(marks: Sequence[Mark]) -> tuple[int, int]:
    return sum(mark.is_right for mark in marks), len(marks)
