"""/teacher marks: which ideas the class has got, and a spreadsheet with a row for each student."""

from collections import Counter
from typing import NamedTuple

from bot.store.marks import Mark
from bot.ui import Card, File, Pen, plural
from bot.ui.plots import Bar, bar_columns
from bot.ui.spreadsheet import csv_bytes, text_cell
from cogs.lesson.quiz.cards import tally

_FIRST, _PRACTICE = "first attempts", "practice"


class Student(NamedTuple):
    display_name: str
    username: str  # no two people have the same


def marks_card(pen: Pen, marks: list[Mark], students: dict[int, Student]) -> Card:
    first = [mark for mark in marks if mark.is_first]
    ideas = dict.fromkeys(mark.idea for mark in first)
    tallies = {idea: tally([mark for mark in first if mark.idea == idea]) for idea in ideas}
    shares = {idea: right / asked for idea, (right, asked) in tallies.items()}
    lines = [f"{plural(len({mark.student for mark in marks}), 'student')}, here and in threads."]
    if first:
        lines.append("First attempts: {:,} right of {:,}.".format(*tally(first)))
    if practice := [mark for mark in marks if not mark.is_first]:
        lines.append("Practice: {:,} right of {:,}.".format(*tally(practice)))
    if weak := [idea for idea, share in shares.items() if share < 0.5]:
        lines.append(f"{pen.bold('Under half right:')} {', '.join(weak)}.")
    lines.append(pen.small("The file has a row for each student who has answered a question."))
    bars = [Bar(idea, shares[idea]) for idea in sorted(shares, key=shares.__getitem__)]
    picture = bar_columns("Which ideas has the class got?", [("Right on first attempts", bars)])
    sheet = File("marks.csv", _sheet(marks, students))
    return Card("Marks", lines, picture=picture if bars else None, files=[sheet])


def _sheet(marks: list[Mark], students: dict[int, Student]) -> bytes:
    """Two plain numbers for each tally, since a spreadsheet would take 3/8 for a date."""

    def columns(mark: Mark) -> list[str]:
        return [_FIRST, _quiz_name(mark.lesson), mark.idea] if mark.is_first else [_PRACTICE]

    asked = Counter((mark.student, column) for mark in marks for column in columns(mark))
    right = Counter((m.student, column) for m in marks if m.is_right for column in columns(m))
    first = [mark for mark in marks if mark.is_first]
    quizzes = sorted({_quiz_name(mark.lesson) for mark in first})
    headings = [_FIRST, _PRACTICE, *quizzes, *sorted({mark.idea for mark in first})]
    pairs = (f"{each}: {part}" for each in headings for part in ("right", "answered"))
    rows: list[list[str | int]] = [["student", "username", *pairs]]
    named = {m.student: students.get(m.student, Student(f"user {m.student}", "")) for m in marks}
    for student in sorted(named, key=lambda each: named[each].display_name.casefold()):
        figures = (counts[student, each] for each in headings for counts in (right, asked))
        rows.append([*map(text_cell, named[student]), *figures])
    return csv_bytes(rows)


def _quiz_name(lesson: int) -> str:
    if lesson < 0:
        return f"earlier lesson {-lesson}"
    return f"lesson {lesson}" if lesson else "general quiz"
