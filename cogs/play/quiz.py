"""/play quiz. An attempt and its marks are apart from its questions, which hold sources' words.

So if a source is removed, the attempt goes on, with new questions for those not yet answered.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from bot.core import Caller, load, save, with_channel
from bot.core.rounds import keep_the_secret
from bot.core.rules import channel_mask
from bot.core.scratch import scratch_model
from bot.core.sources import list_sources
from bot.errors import UserError
from bot.ngram import Ngram
from bot.ngram.provenance import witnesses
from bot.store import marks
from bot.store.marks import Attempt, Mark
from bot.store.models import Channel
from bot.store.sources import SourceRow
from cogs.play.questions import QUIZZES, Question, make_question
from cogs.play.quiz_drawing import Draw, NothingToAskError


@dataclass(frozen=True)
class Paper:
    questions: dict[int, Question]  # by number


@dataclass(frozen=True)
class Turn:
    attempt: Attempt
    number: int
    question: Question
    picked: int | None = None
    marks: Sequence[Mark] = ()  # this student's, once the last question is answered
    is_replaced: bool = False


async def next_question(caller: Caller, lesson: int) -> Turn:
    """Go on with an unfinished quiz, or begin one."""
    assert caller.user
    services, home = caller.services, caller.place.home
    async with services.workers.turn("quiz", caller.user):
        attempt = await marks.latest_attempt(
            services.activity.reader, home.channel, caller.user, lesson
        )
        if attempt is None or attempt.answered == len(QUIZZES[lesson]):
            async with services.activity.transaction() as connection:
                attempt = await marks.add_attempt(
                    connection, home, caller.user, lesson, attempt is None
                )
        return await _current(caller, attempt)


async def answer_question(
    caller: Caller, lesson: int, record: int, number: int, picked: int
) -> Turn:
    assert caller.user
    services, channel = caller.services, caller.place.home.channel
    async with services.workers.turn("quiz", caller.user):
        attempt = await marks.latest_attempt(services.activity.reader, channel, caller.user, lesson)
        if attempt is None or (attempt.record, attempt.answered) != (record, number):
            raise UserError("That question has been answered or replaced. Go on with /play quiz.")
        turn = await _current(caller, attempt)
        if turn.attempt.record != record:
            return replace(turn, is_replaced=True)
        question = turn.question
        async with services.activity.transaction() as connection:
            await marks.add_mark(
                connection, attempt.id, number, question.idea, picked == question.answer
            )
            is_last = number + 1 == len(QUIZZES[lesson])
            own = await marks.read_marks(connection, channel, caller.user) if is_last else []
    return replace(turn, picked=picked, marks=own)


async def _current(caller: Caller, attempt: Attempt) -> Turn:
    paper = await _saved_paper(caller, attempt)
    if paper is None:
        paper, shown = await _set_paper(caller, attempt)
        if not (record := await save(caller, paper, shown)):
            raise UserError("The quiz could not be saved. Please try again.")
        async with caller.services.activity.transaction() as connection:
            await marks.set_record(connection, attempt.id, record)
        attempt = attempt._replace(record=record)
    return Turn(attempt, attempt.answered, paper.questions[attempt.answered])


async def _saved_paper(caller: Caller, attempt: Attempt) -> Paper | None:
    """None if there is none yet, or if a source that it quotes may no longer be used."""
    try:
        paper, stored = await load(caller, attempt.record or 0, Paper)
    except UserError:
        return None
    return paper if _usable(await list_sources(caller)) >= set(stored.sources) else None


def _usable(rows: list[SourceRow]) -> set[int]:
    """A student must answer what is asked, so no classmate's text may be in it."""
    return {row.id for row in rows if row.is_vetted and row.weight}


async def _set_paper(caller: Caller, attempt: Attempt) -> tuple[Paper, set[int]]:
    mask, dice = await channel_mask(caller), Random()
    spare = await scratch_model(caller, "hungry-hen")
    ideas = dict(list(enumerate(QUIZZES[attempt.lesson]))[attempt.answered :])

    def is_fit(tokens: Ngram) -> bool:
        return mask.words(tokens) == list(tokens)

    def set_on(channel: Channel) -> tuple[Paper, set[int]]:
        # Without weights, so that the counts are small.
        model = channel.only(_usable(channel.rows))
        return set_paper(ideas, Draw(model, dice, is_fit), Draw(spare, dice, lambda tokens: True))

    await keep_the_secret(caller)
    return await with_channel(caller, set_on)


def set_paper(ideas: dict[int, str], own: Draw, spare: Draw) -> tuple[Paper, set[int]]:
    """With the sources whose words it holds."""
    questions = {}
    for number, idea in ideas.items():
        try:
            questions[number] = make_question(idea, own)
        except NothingToAskError:
            questions[number] = replace(make_question(idea, spare), stand_in="The Hungry Hen")
    return Paper(questions), witnesses(own.model, own.shown)


async def class_marks(caller: Caller) -> list[Mark]:
    caller.require_teacher()
    found = await marks.read_marks(caller.services.activity.reader, caller.place.home.channel)
    if not found:
        raise UserError("Nobody has answered a question here yet. Students begin with /play quiz.")
    return found
