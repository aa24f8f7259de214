"""The pages in docs/unit, made from the lessons' files. Renew them with: python -m tests.unit_pages

Lesson 4's figures need the real transformer, which this downloads if need be.
"""

import asyncio
import tempfile
from pathlib import Path

from bot.chat.features import declared_commands
from bot.config import load_settings
from bot.core import Caller, Services
from bot.store.sources import Place
from cogs.lesson.files import UNIT
from cogs.lesson.plan import LETTERS
from cogs.lesson.preparing import prepare
from cogs.lesson.results import expected_line

FOLDER = Path(__file__).parents[1] / "docs/unit"


def path_of(number):
    [file] = UNIT.glob(f"{number}-*")
    return FOLDER / f"{file.stem}.md"


async def page(caller, number):
    lesson = await prepare(caller, number, declared_commands())
    blocks = [
        f"# {lesson.name}",
        f"Run it with `/lesson start lesson:{number}`, and print it with `/lesson pack`. It takes "
        f"{lesson.minutes} minutes. This page is made from the lesson's file by "
        "`python -m tests.unit_pages`.",
        f"AI4K12 big ideas: {lesson.big_idea_names}.",
        "By the end, students can:",
        "\n".join(f"- {each.can}" for each in lesson.objectives),
        f"**Before you start.** {lesson.before}",
        "## What the class sees",
    ]
    for place, step in enumerate(lesson.steps):
        blocks += [f"### {place + 1}. {step.title}", f"*{step.part}, {lesson.timing(place)}*"]
        blocks += step.say.split("\n")
        blocks.append("\n".join(f"- {LETTERS[at]}: {each}" for at, each in enumerate(step.vote)))
        blocks.append(step.do and f"**Do it** runs `{step.do}`")
    blocks.append("## Answers and notes")
    for place, step in enumerate(lesson.steps):
        notes = {"Right vote": step.right, "Expect": step.pool and expected_line(step)}
        notes |= {"The reveal": " ".join(step.reveal.removeprefix("> ").split("\n")), **step.notes}
        listed = "\n".join(f"- **{name}:** {note}" for name, note in notes.items() if note)
        blocks += [f"### Step {place + 1}", listed]
    return "\n\n".join(filter(None, blocks)) + "\n"


async def renew():
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings(database=f"{folder}/pages.db", lesson_folder=folder)
        services = await Services.open(settings)
        for number in range(1, 6):
            path_of(number).write_text(await page(Caller(services, Place("")), number), "utf-8")
        await services.close()


if __name__ == "__main__":
    asyncio.run(renew())
