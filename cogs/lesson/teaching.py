"""The teacher's side: starting and ending, Back and Next, and Notes."""

from dataclasses import replace

from bot.chat import Audience, Visit, action
from bot.chat.commands import commands_in
from bot.errors import UserError
from bot.store import lessons, responses
from bot.ui import Card
from cogs.lesson import board, running
from cogs.lesson.cards import ended_card, notes_card, sentences_card, step_card
from cogs.lesson.preparing import prepare
from cogs.lesson.running import Running, current
from cogs.lesson.taking_part import progress_of, take_back


async def start(visit: Visit, number: int) -> None:
    """If this lesson is running already, its card is posted again, at the same step."""
    caller = visit.caller
    async with board.turn_of(caller):
        here = await running.running_here(caller)
        if here and here.lesson.number != number:
            raise UserError(
                f"Lesson {here.lesson.number} is still open here. First use /lesson end."
            )
        if here is None:
            caller.progress("Getting the lesson ready…")
            lesson = await prepare(caller, number, commands_in(visit.client.tree))
            here = await running.start(caller, lesson)
        await _post(visit, here)


async def end(visit: Visit) -> Card:
    async with board.turn_of(visit.caller):
        here = await current(visit.caller)
        card = await _ended(visit, here)
        if await board.show(visit, here, card):
            return card
    return replace(
        card, lines=[*card.lines, "I could not reach the lesson's card. You can delete it."]
    )


@action("lesson-turn", Audience.IN_PLACE)
async def turn(visit: Visit, run: int, page: int, by: int) -> None:
    caller = visit.caller
    caller.require_teacher()
    async with board.turn_of(caller):
        here = await current(caller, run)
        if here.page_number == page:  # or else another teacher has just pressed
            if by > 0 and here.is_on_last_page:
                card = await _ended(visit, here)
                await visit.send(card)
                if not _is_on_the_card(visit, here):
                    await board.show(visit, here, card)
                return
            here = await running.turn_to(caller, here, max(0, page + by))
        card = step_card(visit.pen, await progress_of(caller, here))
        if _is_on_the_card(visit, here):
            await visit.send(card)
            return
        await visit.send(await _notes(visit, here) if visit.is_on_a_private_message else _MOVED)
        if not await board.show(visit, here, card):
            await _post(visit, here)


@action("lesson-notes", Audience.SENDER)
async def notes(visit: Visit) -> Card:
    visit.caller.require_teacher()
    visit.keep_private()
    return await _notes(visit, await current(visit.caller))


@action("lesson-sentences", Audience.IN_PLACE)
async def read_sentences(visit: Visit, page: int) -> Card:
    caller = visit.caller
    caller.require_teacher()
    written = await lessons.read_sentences(caller.services.models.reader, caller.place.channel)
    return sentences_card(visit.pen, written, page)


@action("lesson-remove", Audience.IN_PLACE)
async def remove_sentence(visit: Visit, page: int, source: int) -> Card:
    visit.caller.require_teacher()
    gone = await take_back(visit.caller, source)
    return replace(await read_sentences(visit, page), taken_down=gone)


_MOVED = Card("", ["The lesson goes on in a newer card, further down."])
_OUT_OF_SIGHT = Card(
    "",
    [
        "I cannot see this channel, so I can change the lesson's card only when you press on it, "
        "and its count will lag. In a private thread, mention me once. In a channel, give my role "
        "View Channel."
    ],
)


async def _post(visit: Visit, here: Running) -> None:
    await visit.address(Audience.EVERYONE)
    message = await visit.send(step_card(visit.pen, await progress_of(visit.caller, here)))
    await running.note_message(visit.caller, message)
    await board.show(visit, here, _MOVED)
    if not await board.show_the_count(visit.client, visit.caller, replace(here, message=message)):
        await visit.tell(_OUT_OF_SIGHT)


async def _ended(visit: Visit, here: Running) -> Card:
    gone = await running.end(visit.caller)
    visit.is_in_lesson = False
    return replace(ended_card(visit.pen, here.lesson), taken_down=gone)


async def _notes(visit: Visit, here: Running) -> Card:
    step, waiting_for = here.step, set[int]()
    if (step.do or step.vote) and not step.is_teachers:
        found = (await progress_of(visit.caller, here)).responses
        ready = {each.student for each in found if each.is_done or not step.do}
        students = await responses.students_of(visit.caller.services.activity.reader, here.run)
        waiting_for = students - ready - {visit.interaction.user.id}
    return notes_card(visit.pen, here, waiting_for)


def _is_on_the_card(visit: Visit, here: Running) -> bool:
    """A crash may have come before the card's id was saved."""
    pressed = visit.interaction.message
    return (
        bool(pressed and here.message in (None, pressed.id)) and not visit.is_on_a_private_message
    )
