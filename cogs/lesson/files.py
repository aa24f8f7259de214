"""Finding a lesson's file, and reading it. Its name begins with its number: 6-poems.toml"""

import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import structs

from bot.config import Settings
from bot.core import check_size
from bot.errors import UserError, shorten
from bot.sources.documents import plain
from cogs.lesson.plan import Lesson, LessonFileError
from cogs.lesson.quiz.questions import IDEAS

UNIT = Path(__file__).parent / "unit"
_LARGEST_MB = 0.2
_FILE_NAME = re.compile(r"(?i)(\d{1,2})(?!\d).*\.toml")
_STEP_HEADING = re.compile(r"\s*\[\[\s*steps")


def lesson_files(settings: Settings) -> dict[int, Path]:
    """A host's file takes the place of one of ours with the same number."""
    paths = [*UNIT.iterdir(), *sorted(settings.lesson_path.glob("*"))]
    found = {int(name[1]): path for path in paths if (name := _FILE_NAME.fullmatch(path.name))}
    return dict(sorted(found.items()))


def read_lesson(settings: Settings, number: int) -> Lesson:
    files = lesson_files(settings)
    if number not in files:
        raise UserError(f"There is no lesson {number}. Pick {', '.join(map(str, files))}.")
    try:
        check_size(files[number].name, files[number].stat().st_size, _LARGEST_MB)
        return _parsed(number, files[number].read_bytes())
    except OSError as error:
        raise LessonFileError(number, f"it cannot be read ({error.strerror}).") from None


@lru_cache(20)
def _parsed(number: int, data: bytes) -> Lesson:
    text = "\n".join(plain.read(data).splitlines())
    try:
        table = tomllib.loads(text)
        lesson = msgspec.convert(table, Lesson)
    except tomllib.TOMLDecodeError as error:
        raise LessonFileError(number, f"{error}.", _step_at(text, str(error))) from None
    except msgspec.ValidationError as error:
        raise _misfit(number, table, str(error)) from None
    if unknown := set(lesson.quiz) - IDEAS.keys():
        raise LessonFileError(number, f"no quiz has an idea called “{shorten(min(unknown))}”.")
    return structs.replace(lesson, number=number)


def _step_at(text: str, problem: str) -> int | None:
    line = re.search(r"at line (\d+)", problem)
    lines = text.split("\n")[: int(line[1]) if line else None]
    begun = sum(bool(_STEP_HEADING.match(each)) for each in lines)
    return begun - 1 if begun else None


def _misfit(number: int, table: dict[str, Any], problem: str) -> LessonFileError:
    found = re.search(r" - at `\$\.steps\[(\d+)\]\.?(.*)`", problem)
    if not found:
        return LessonFileError(number, problem.replace("`$.", "`") + ".")
    step, field = table["steps"][int(found[1])], found[2]
    title = shorten(str(step.get("title", ""))) if isinstance(step, dict) else ""
    problem = problem[: found.start()] + (f" for `{field}`." if field else ".")
    return LessonFileError(number, problem, int(found[1]), title)
