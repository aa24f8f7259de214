"""The step card, a student's own copy of it, and the teacher's notes."""

from dataclasses import replace

from bot.chat.visit import BACK_TO_THE_LESSON
from bot.core import Page
from bot.store.lessons import Sentence
from bot.ui import Button, Card, Menu, Pen, page_buttons, plural
from bot.ui.notices import listed
from cogs.lesson.plan import LETTERS, Lesson, Step
from cogs.lesson.results import contest, expected_line, pooled, vote_lines
from cogs.lesson.running import Running
from cogs.lesson.taking_part import Progress

_SENTENCES_A_PAGE = 15
_TEACHERS_ROW = 4


def step_card(pen: Pen, progress: Progress) -> Card:
    """What the class sees."""
    running, card = progress.running, _page(pen, progress)
    following = "shows the results" if running.step.has_a_reveal else "goes on"
    if running.page.is_reveal:
        following = "goes on"
    if running.is_on_last_page:
        following = "ends the lesson"
    footer = pen.small(f"{pen.text(running.lesson.name)} · The teacher's Next {following}.")
    return replace(card, lines=[*card.lines, "", footer], buttons=step_buttons(progress))


def step_buttons(progress: Progress) -> list[Button]:
    """The count is a button, so that it can change without the rest of the card."""
    running, step = progress.running, progress.running.step
    voted = sum(each.vote is not None for each in progress.responses)
    counts = [f"{voted} in teams" if step.secret else f"{voted} voted"] if step.vote else []
    if step.do and not step.is_teachers:
        counts.append(f"{sum(each.is_done for each in progress.responses)} done")
    buttons = _students_buttons(running)
    if counts and not running.page.is_reveal:
        buttons.append(Button(" · ".join(counts), "lesson-count", enabled=False, row=3))
    return [*buttons, *_turning(running), Button("Notes", "lesson-notes", row=_TEACHERS_ROW)]


def own_card(pen: Pen, progress: Progress, student: int | None, news: str = "") -> Card:
    """A private copy, so that nobody has to scroll back up to the class's."""
    running, own, card = progress.running, progress.of(student), _page(pen, progress)
    step, status, buttons = running.step, [news], _students_buttons(running)
    if own.vote is not None:
        status.append(f"You picked {LETTERS[own.vote]}.")
    if own.result is not None and step.pool:
        status.append(f"Yours: {pen.text(step.outcomes[own.result].label)}.")
    lines = [pen.bold(said), ""] if (said := " ".join(filter(None, status))) else []
    lines += card.lines
    if step.words and not running.page.is_reveal and (own.vote is not None or not step.secret):
        lines += ["", *_written_so_far(pen, progress, student)]
        for last in [each for each in progress.sentences if each.owner == student][-1:]:
            buttons.append(Button("Take back my last", "lesson-undo", (last.source,), row=3))
    return replace(card, lines=lines, buttons=[*buttons, BACK_TO_THE_LESSON])


def notes_card(pen: Pen, running: Running, waiting_for: set[int]) -> Card:
    lesson, step, number = running.lesson, running.step, running.page.step
    time = f"{plural(step.minutes, 'minute')} ({lesson.timing(number)})"
    lines = [f"{pen.bold('Time:')} {time}"]
    if number == 0:
        lines += _about_the_lesson(pen, lesson)
    if step.right:
        letter = LETTERS[step.vote.index(step.right)]
        lines.append(f"{pen.bold('The right vote:')} {letter}, {pen.text(step.right, 200)}")
    if step.pool:
        lines.append(pen.text(expected_line(step), 300))
    for name, note in step.notes.items():
        lines += ["", f"{pen.bold(name + ':')} {prose(pen, note)}"]
    if waiting_for:
        names = ", ".join(listed([*map(pen.person, sorted(waiting_for))]))
        lines += ["", f"{pen.bold('Not yet:')} {names}"]
    buttons = _turning(running)
    if any(each.words for each in lesson.steps[: number + 1]):
        buttons.append(Button("Read their sentences", "lesson-sentences", (0,), row=3))
    state = "The class can see the answer." if running.page.is_reveal else ""
    lines += ["", pen.small(f"Only you see this. Back and Next work here too. {state}".strip())]
    return Card(f"Notes · {_title(pen, running)}", lines, [*buttons, BACK_TO_THE_LESSON])


def sentences_card(pen: Pen, sentences: list[Sentence], number: int) -> Card:
    page = Page.of(len(sentences), _SENTENCES_A_PAGE, number)
    shown = list(enumerate(page.cut(sentences), page.start + 1))
    lines = [
        f"{pen.fixed(str(at))} {pen.person(each.owner or 0)}: {pen.text(each.text, 200)}"
        for at, each in shown
    ]
    options: list[tuple[str, int | str]] = [
        (f"{at}. {pen.plain(each.text, 60)}", each.source) for at, each in shown
    ]
    menu = Menu("Remove one…", "lesson-remove", (page.number,), options) if options else None
    buttons = [*page_buttons(page, "lesson-sentences"), Button("Notes", "lesson-notes")]
    return Card("What the class wrote", lines or ["Nothing yet."], buttons, menu)


def ended_card(pen: Pen, lesson: Lesson) -> Card:
    lines = ["The channel's model is back as it was."]
    if any(step.words for step in lesson.steps):
        lines.append("What the class wrote for the lesson has been deleted.")
    if lesson.quiz:
        quiz, marks = pen.command(f"play quiz lesson:{lesson.number}"), pen.command("teacher marks")
        lines += ["", f"Students can finish the quiz with {quiz}. Teachers see it in {marks}."]
    return Card(f"The end of {pen.plain(lesson.name)}", lines)


def prose(pen: Pen, text: str) -> str:
    """A lesson's text has **bold** and > quotations. All else in it stays as it is written."""
    lines = []
    for line in pen.mask.text(text).strip().split("\n"):
        parts = map(pen.escape, line.removeprefix("> ").split("**"))
        shown = "".join(pen.bold(part) if at % 2 else part for at, part in enumerate(parts))
        lines.append(pen.quote(shown) if line.startswith("> ") else shown)
    return "\n".join(lines)


def _page(pen: Pen, progress: Progress) -> Card:
    running, step, picture = progress.running, progress.running.step, None
    if not running.page.is_reveal:
        options = [
            f"{pen.fixed(LETTERS[at])} {pen.text(each, 300)}" for at, each in enumerate(step.vote)
        ]
        lines = [prose(pen, step.say), "", *options, "", *_what_to_do(pen, step)]
        return Card(_title(pen, running), lines)
    lines = []
    if step.secret:
        lines, picture = contest(pen, progress)
    elif step.vote:
        lines = [prose(pen, step.say.strip().split("\n")[-1]), *vote_lines(pen, progress)]
    if step.pool:
        results, picture = pooled(pen, progress)
        lines += ["", *results]
    return Card(_title(pen, running), [*lines, "", prose(pen, step.reveal)], picture=picture)


def _title(pen: Pen, running: Running) -> str:
    place = f"{running.page.step + 1} of {len(running.lesson.steps)}"
    return f"Step {place}: {pen.plain(running.step.title)}"


def _what_to_do(pen: Pen, step: Step) -> list[str]:
    if not step.do:
        return ["Press a letter. No names are shown."] if step.vote else []
    first = ""
    if step.is_teachers:
        first = "The teacher's "
    elif step.real_dice:
        first = "Press what you rolled. With no dice, "
    elif step.vote:
        first = "Press your team's letter. Then " if step.secret else "Press a letter first. Then "
    command = pen.fixed(pen.plain(step.do, 200) + " …" * bool(step.words))
    return [f"{first}{pen.bold('Do it')} runs {command}"]


def _students_buttons(running: Running) -> list[Button]:
    step, here, buttons = running.step, (running.run, running.page.step), []
    if not running.page.is_reveal:
        buttons += [
            Button(letter, "lesson-vote", (*here, place))
            for place, letter in enumerate(LETTERS[: len(step.vote)])
        ]
        buttons += [
            Button(f"{each.dice} {each.label}", "lesson-roll", (*here, place))
            for place, each in enumerate(step.outcomes)
            if step.real_dice and each.dice
        ]
    if step.do and not (running.page.is_reveal and step.words):
        buttons.append(Button("Do it", "lesson-do", here, "primary", row=3))
    return buttons


def _turning(running: Running) -> list[Button]:
    here = (running.run, running.page_number)
    return [
        Button("Back", "lesson-turn", (*here, -1), enabled=here[1] > 0, row=_TEACHERS_ROW),
        Button("Next", "lesson-turn", (*here, 1), row=_TEACHERS_ROW),
    ]


def _written_so_far(pen: Pen, progress: Progress, student: int | None) -> list[str]:
    """Only their own words: a team-mate's have not been seen by anyone."""
    own = [each.text for each in progress.sentences if each.owner == student]
    who = "Your team has" if progress.running.step.secret else "You have"
    left = f"{who} {plural(progress.words_left(student), 'word')} left."
    return [pen.quote(pen.text(" ".join(own), 900)), left] if own else [left]


def _about_the_lesson(pen: Pen, lesson: Lesson) -> list[str]:
    lines = [f"{pen.bold('Before you start:')} {prose(pen, lesson.before)}"] * bool(lesson.before)
    if aims := "; ".join(each.can for each in lesson.objectives):
        lines.append(f"{pen.bold('By the end they can:')} {pen.text(aims, 400)}.")
    return [*lines, f"{pen.command('lesson pack')} gives slides and a worksheet, if you want them."]
