"""A lesson on paper: slides, a worksheet that needs no device, and a key."""

from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec

from bot.chat import Asker
from bot.chat.commands import Command
from bot.ui import Card, File, Pen, plural
from bot.ui.drawing import print_pdf
from cogs.lesson.plan import Lesson
from cogs.lesson.preparing import prepare
from cogs.lesson.results import expected_line

_PARTS = ("slides", "worksheet", "key")


async def pack_card(asker: Asker, number: int, commands: Mapping[str, Command]) -> Card:
    caller, pen = asker.caller, asker.pen
    lesson = await prepare(caller, number, commands)
    caller.progress("Typesetting…")
    async with caller.services.workers.turn("printing", caller.user):
        pdfs = await caller.services.workers.once(print_pack, _as_data(pen, lesson))
    lines = [
        f"{plural(len(lesson.steps), 'step')}, in {plural(lesson.minutes, 'minute')}.",
        "The slides and the worksheet are for the class. The key has the answers and your notes.",
    ]
    files = [File(f"lesson-{number}-{part}.pdf", pdf) for part, pdf in pdfs.items()]
    return Card(pen.plain(lesson.name), lines, files=files)


def print_pack(data: dict[str, Any]) -> dict[str, bytes]:
    return {part: print_pdf(f"lesson-{part}", data) for part in _PARTS}


def _as_data(pen: Pen, lesson: Lesson) -> dict[str, Any]:
    steps = [
        msgspec.to_builtins(step)
        | {
            "timing": lesson.timing(number),
            "notes": [*step.notes.items()],
            "expected": expected_line(step) if step.pool else "",
        }
        for number, step in enumerate(lesson.steps)
    ]
    data = {
        "name": lesson.name,
        "minutes": lesson.minutes,
        "before": lesson.before,
        "big_ideas": lesson.big_idea_names,
        "objectives": [each.can for each in lesson.objectives],
        "steps": steps,
        # Each roll once, so that pointing at the table is as fair as the dice.
        "rolls": [f"{roll:02}" for roll in Random(1).sample(range(100), 100)],
    }
    return {name: _masked(pen, value) for name, value in data.items()}


def _masked(pen: Pen, value: Any) -> Any:
    """A figure may quote a corpus."""
    if isinstance(value, dict):
        return {name: _masked(pen, each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(pen, each) for each in value]
    return pen.mask.text(value) if isinstance(value, str) else value
