"""A quiz's buttons. /play quiz and /teacher marks hand on to these."""

import asyncio

import discord

from bot.chat import Audience, Visit, action
from bot.chat.names import people
from bot.errors import UserError
from bot.store.marks import read_marks
from bot.ui import Card
from cogs.lesson.quiz.attempts import answer_question, next_question
from cogs.lesson.quiz.cards import quiz_card
from cogs.lesson.quiz.marks import Student, marks_card


@action("quiz", Audience.IN_PLACE)
async def quiz(visit: Visit, lesson: int) -> Card:
    return quiz_card(visit.pen, await next_question(visit.caller, lesson))


@action("quiz-answer", Audience.IN_PLACE)
async def answer(visit: Visit, lesson: int, record: int, number: int, picked: int) -> Card:
    return quiz_card(visit.pen, await answer_question(visit.caller, lesson, record, number, picked))


@action("marks", Audience.SENDER)
async def marks(visit: Visit) -> Card:
    caller = visit.caller
    caller.require_teacher()
    found = await read_marks(caller.services.activity.reader, caller.place.home.channel)
    known = await people(visit.interaction, {mark.student for mark in found}, 120)
    teachers = {user for user, person in known.items() if _teaches_here(visit, person)}
    found = [mark for mark in found if mark.student not in teachers]
    if not found:
        raise UserError("No student has answered a question here yet. They begin with /play quiz.")
    students = {user: Student(person.display_name, person.name) for user, person in known.items()}
    return await asyncio.to_thread(marks_card, visit.pen, found, students)


def _teaches_here(visit: Visit, person: discord.User | discord.Member) -> bool:
    if not isinstance(person, discord.Member):  # in a DM, the marks are one's own
        return False
    channel = person.guild.get_channel(int(visit.caller.place.home.channel))
    permissions = channel.permissions_for(person) if channel else person.guild_permissions
    return permissions.manage_channels or person == visit.interaction.user
