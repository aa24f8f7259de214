"""What a lesson is. docs/lessons.md says what each field means in a lesson's file."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from bot.errors import UserError

LETTERS = "ABCDEF"
BIG_IDEAS = {
    1: "Perception",
    2: "Representation and reasoning",
    3: "Learning",
    4: "Natural interaction",
    5: "Societal impact",
}

Line = Annotated[str, Meta(max_length=200, pattern=r"^[^`\n]*$")]
Title = Annotated[str, Meta(min_length=1, max_length=60)]
Text = Annotated[str, Meta(max_length=900)]
Note = Annotated[str, Meta(max_length=500)]
Weights = dict[str, Annotated[int, Meta(ge=1, le=1_000)]]


class Outcome(Struct, frozen=True):
    """One bar of a pooled chart."""

    key: str
    label: str
    chance: float
    dice: str
    bots_count: int  # in the bot's own rolls, which stand in for a class with no devices


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    minutes: Annotated[int, Meta(ge=1, le=120)]
    say: Text
    part: Literal["hook", "activity", "closing question", "quiz"] = "activity"
    model: Weights | None = None  # None keeps that of the step before
    with_class: bool = False
    do: Line = ""
    vote: Annotated[list[Line], Meta(max_length=len(LETTERS))] = []
    right: Line = ""
    reveal: Text = ""
    pool: Literal["", "next word", "copied"] = ""
    real_dice: bool = False
    words: Annotated[int, Meta(ge=0, le=200)] = 0
    secret: Note = ""
    ask: Note = ""
    answer: Note = ""
    mistake: Note = ""
    easier: Note = ""
    harder: Note = ""
    paper: Text = ""
    paper_answer: Text = ""
    # These two are worked out, whatever the file says.
    outcomes: list[Outcome] = []
    is_teachers: bool = False

    @property
    def has_a_reveal(self) -> bool:
        return bool(self.vote or self.pool or self.reveal)

    @property
    def notes(self) -> dict[str, str]:
        notes = {
            "Ask": self.ask,
            "Answer": self.answer,
            "Usual mistake": self.mistake,
            "Easier": self.easier,
            "Harder": self.harder,
        }
        return {name: note for name, note in notes.items() if note}


class Objective(Struct, frozen=True, forbid_unknown_fields=True):
    can: Line
    quiz: list[str] = []  # the idea of each question that tests it


class Page(NamedTuple):
    step: int
    is_reveal: bool


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    steps: Annotated[list[Step], Meta(min_length=1, max_length=30)]
    objectives: Annotated[list[Objective], Meta(max_length=8)] = []
    big_ideas: list[Literal[1, 2, 3, 4, 5]] = []
    before: Note = ""
    number: int = 0  # from its file's name

    @property
    def name(self) -> str:
        return f"Lesson {self.number}: {self.title}"

    @property
    def pages(self) -> list[Page]:
        """What Next goes through: each step, and then its reveal if it has one."""
        return [
            Page(number, is_reveal)
            for number, step in enumerate(self.steps)
            for is_reveal in ([False, True] if step.has_a_reveal else [False])
        ]

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    @property
    def quiz(self) -> list[str]:
        return [idea for objective in self.objectives for idea in objective.quiz]

    @property
    def big_idea_names(self) -> str:
        return "; ".join(f"{number}, {BIG_IDEAS[number]}" for number in self.big_ideas)

    def timing(self, step: int) -> str:
        start = sum(each.minutes for each in self.steps[:step])
        return f"minute {start} to {start + self.steps[step].minutes} of {self.minutes}"


class LessonFileError(UserError):
    def __init__(self, lesson: int, problem: object, step: int | None = None, title: str = ""):
        where = "" if step is None else f", step {step + 1}" + f" (“{title}”)" * bool(title)
        super().__init__(f"There is a mistake in the file for lesson {lesson}{where}: {problem}")
