"""A quiz's questions, its working, and the marks."""

from collections import Counter
from collections.abc import Sequence

from bot.store.marks import Attempt, Mark
from bot.ui import Button, Card, File, Pen, plural
from bot.ui.plots import Bar, bar_columns
from bot.ui.spreadsheet import csv_bytes, text_cell
from cogs.play.questions import IDEAS, QUIZZES
from cogs.play.quiz import Turn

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
    title = f"Question {turn.number + 1} of {len(QUIZZES[attempt.lesson])}"
    title += "" if attempt.is_first else " (practice)"
    if picked is None:
        assert attempt.record
        buttons = [
            Button(
                letter, "quiz-answer", (attempt.lesson, attempt.record, turn.number, at), "primary"
            )
            for at, letter in enumerate(_LETTERS[: len(question.options)])
        ]
        if turn.number == 0:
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
    lines = [pen.bold("You got {} of {}.".format(*_tally(these)))]
    if missed := dict.fromkeys(mark.idea for mark in these if not mark.is_right):
        lines.append(f"To work on: {', '.join(missed)}.")
    if first := [m for m in marks if m.is_first and m.lesson == attempt.lesson and m not in these]:
        lines.append("Your first attempt was {} of {}.".format(*_tally(first)))
    return lines


def marks_card(pen: Pen, marks: list[Mark], names: dict[int, str]) -> Card:
    first = [mark for mark in marks if mark.is_first]
    tallies = {idea: _tally([mark for mark in first if mark.idea == idea]) for idea in IDEAS}
    shares = {idea: right / asked for idea, (right, asked) in tallies.items() if asked}
    lines = [f"{plural(len({mark.student for mark in marks}), 'student')}, here and in threads."]
    if first:
        lines.append("First attempts: {:,} right of {:,}.".format(*_tally(first)))
    if practice := [mark for mark in marks if not mark.is_first]:
        lines.append("Practice: {:,} right of {:,}.".format(*_tally(practice)))
    if weak := [idea for idea, share in shares.items() if share < 0.5]:
        lines.append(f"{pen.bold('Under half right:')} {', '.join(weak)}.")
    lines.append(pen.small("The file has a row for each student who has answered a question."))
    bars = [Bar(idea, shares[idea]) for idea in sorted(shares, key=shares.__getitem__)]
    picture = bar_columns("Which ideas has the class got?", [("Right on first attempts", bars)])
    sheet = File("marks.csv", _sheet(marks, names))
    return Card("Marks", lines, picture=picture if bars else None, files=[sheet])


def _sheet(marks: list[Mark], names: dict[int, str]) -> bytes:
    """Two plain numbers for each tally, since a spreadsheet would take 3/8 for a date."""

    def columns(mark: Mark) -> list[str]:
        quiz = f"lesson {mark.lesson}" if mark.lesson else "general quiz"
        return ["first attempts", quiz, mark.idea] if mark.is_first else ["practice"]

    asked = Counter((mark.student, column) for mark in marks for column in columns(mark))
    right = Counter((m.student, column) for m in marks if m.is_right for column in columns(m))
    used = {column for _, column in asked}
    headings = [
        "first attempts",
        "practice",
        *sorted(used - {"first attempts", "practice", *IDEAS}),
    ]
    headings += [idea for idea in IDEAS if idea in used]
    rows: list[list[str | int]] = [
        ["student", *(f"{each}: {part}" for each in headings for part in ("right", "answered"))]
    ]
    named = {mark.student: names.get(mark.student, f"user {mark.student}") for mark in marks}
    for student in sorted(named, key=lambda each: named[each].casefold()):
        figures = (tally[student, each] for each in headings for tally in (right, asked))
        rows.append([text_cell(named[student]), *figures])
    return csv_bytes(rows)


def _tally(marks: Sequence[Mark]) -> tuple[int, int]:
    return sum(mark.is_right for mark in marks), len(marks)
