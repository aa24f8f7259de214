"""/play quiz. An attempt and its marks are apart from its questions, which hold sources' words.

So if a source is removed, the attempt goes on, with new questions for those not yet answered.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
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
from bot.store import marks, records
from bot.store.marks import Attempt, Mark
from bot.store.models import Channel
from bot.store.sources import Place, SourceRow
from cogs.lesson.files import read_lesson
from cogs.lesson.quiz.asked import Question
from cogs.lesson.quiz.drawing import Draw, NothingToAskError
from cogs.lesson.quiz.questions import WORKED_OUT, make_question

PRACTICE_TEXTS = ("hungry-hen", "old-town", "new-town", "recipes", "weather")
_SPARE_TRIES = 10


@dataclass(frozen=True)
class Paper:
    questions: dict[int, Question]  # by number


@dataclass(frozen=True)
class Turn:
    attempt: Attempt
    size: int
    question: Question
    picked: int | None = None
    marks: Sequence[Mark] = ()  # this student's, once the last question is answered
    is_replaced: bool = False


async def next_question(caller: Caller, lesson: int) -> Turn:
    """Go on with an unfinished quiz, or begin one."""
    assert caller.user
    services, home, ideas = caller.services, caller.place.home, await _ideas(caller, lesson)
    async with services.workers.turn("quiz", caller.user):
        attempt = await marks.latest_attempt(
            services.activity.reader, home.channel, caller.user, lesson
        )
        if attempt is None or attempt.answered >= len(ideas):
            async with services.activity.transaction() as connection:
                attempt = await marks.add_attempt(
                    connection, home, caller.user, lesson, attempt is None
                )
        return await _current(caller, attempt, ideas)


async def answer_question(
    caller: Caller, lesson: int, record: int, number: int, picked: int
) -> Turn:
    assert caller.user
    services, channel = caller.services, caller.place.home.channel
    ideas = await _ideas(caller, lesson)
    async with services.workers.turn("quiz", caller.user):
        attempt = await marks.latest_attempt(services.activity.reader, channel, caller.user, lesson)
        is_open = attempt and (attempt.record, attempt.answered) == (record, number)
        if not attempt or not is_open or number >= len(ideas):
            raise UserError("That question has been answered or replaced. Go on with /play quiz.")
        turn = await _current(caller, attempt, ideas)
        if turn.attempt.record != record:
            return replace(turn, is_replaced=True)
        question = turn.question
        async with services.activity.transaction() as connection:
            await marks.add_mark(
                connection, attempt.id, number, question.idea, picked == question.answer
            )
            is_last = number + 1 == len(ideas)
            own = await marks.read_marks(connection, channel, caller.user) if is_last else []
    return replace(turn, picked=picked, marks=own)


async def _ideas(caller: Caller, lesson: int) -> list[str]:
    """One for each question. Lesson 0 is the general quiz."""
    if lesson == 0:
        return list(WORKED_OUT)
    ideas = (await asyncio.to_thread(read_lesson, caller.services.settings, lesson)).quiz
    if not ideas:
        raise UserError(f"Lesson {lesson} has no quiz.")
    return ideas


async def _current(caller: Caller, attempt: Attempt, ideas: list[str]) -> Turn:
    paper = await _saved_paper(caller, attempt)
    if paper is None or attempt.answered not in paper.questions:
        paper, shown = await _set_paper(caller, attempt, ideas)
        if not (record := await save(caller, paper, shown)):
            raise UserError("The quiz could not be saved. Please try again.")
        async with caller.services.activity.write_access() as connection:
            await marks.set_record(connection, attempt.id, record)
        attempt = attempt._replace(record=record)
    return Turn(attempt, len(ideas), paper.questions[attempt.answered])


async def _saved_paper(caller: Caller, attempt: Attempt) -> Paper | None:
    """None if there is none yet, or if a source that it quotes may no longer be used."""
    if not attempt.record:
        return None
    # It may have been set in a thread, and opened again in that thread's channel.
    channel = await records.channel_of(caller.services.activity.reader, attempt.record)
    caller = replace(caller, place=Place(channel or ""))
    try:
        paper, stored = await load(caller, attempt.record, Paper)
    except UserError:
        return None
    return paper if _usable(await list_sources(caller)) >= set(stored.sources) else None


def _usable(rows: list[SourceRow]) -> set[int]:
    """A student must answer what is asked, so no classmate's text may be in it."""
    return {row.id for row in rows if row.is_vetted and row.weight}


async def _set_paper(caller: Caller, attempt: Attempt, ideas: list[str]) -> tuple[Paper, set[int]]:
    mask, dice = await channel_mask(caller), Random()
    practice = await scratch_model(*PRACTICE_TEXTS)
    spare = Draw(practice, dice, lambda tokens: True)
    unanswered = dict(list(enumerate(ideas))[attempt.answered :])

    def is_fit(tokens: Ngram) -> bool:
        return mask.words(tokens) == list(tokens)

    def set_on(channel: Channel) -> tuple[Paper, set[int]]:
        # Without weights, so that the counts are small.
        own = Draw(channel.only(_usable(channel.rows)), dice, is_fit)
        return set_paper(unanswered, own, spare), witnesses(own.model, own.shown)

    if attempt.lesson:  # a lesson's texts go when it ends, and its quiz may be finished later
        workers = caller.services.workers
        return await workers.for_user(caller.user, set_paper, unanswered, spare, spare), set()
    await keep_the_secret(caller)
    return await with_channel(caller, set_on)


def set_paper(ideas: dict[int, str], own: Draw, spare: Draw) -> Paper:
    questions = {}
    for number, idea in ideas.items():
        for draw in (own, *[spare] * _SPARE_TRIES):
            with suppress(NothingToAskError):
                stand_in = "" if draw is own else "a practice text"
                questions[number] = replace(make_question(idea, draw), stand_in=stand_in)
                break
    return Paper(questions)
