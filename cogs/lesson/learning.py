"""The student's side: voting, Do it, and writing. Every answer is private."""

from dataclasses import replace

import discord
from discord import ui

from bot.chat import Audience, Form, Visit, action
from bot.chat.commands import commands_in, run_command
from bot.chat.messages import custom_id
from bot.chat.typed import TypedCommand, read_command
from bot.errors import UserError
from bot.ui import Card, plural
from cogs.lesson import board
from cogs.lesson.cards import own_card
from cogs.lesson.running import Running, current
from cogs.lesson.taking_part import (
    LETTERS_A_WORD,
    add_words,
    cast_vote,
    check_may_write,
    progress_of,
    respond,
    take_back,
)

_MOVED_ON = "The class has moved on. This is where it is now."


@action("lesson-step", Audience.SENDER)
async def current_step(visit: Visit, news: str = "") -> Card:
    visit.keep_private()
    progress = await progress_of(visit.caller, await current(visit.caller))
    return own_card(visit.pen, progress, visit.caller.user, news)


@action("lesson-vote", Audience.SENDER)
async def vote(visit: Visit, run: int, step: int, choice: int) -> Card:
    here = await current(visit.caller, run)
    if here.page != (step, False):
        return await current_step(visit, _MOVED_ON)
    await cast_vote(visit.caller, await progress_of(visit.caller, here), choice)
    board.recount(visit)
    return await current_step(visit)


@action("lesson-roll", Audience.SENDER)
async def report_a_roll(visit: Visit, run: int, step: int, outcome: int) -> Card:
    here = await current(visit.caller, run)
    if here.page != (step, False):
        return await current_step(visit, _MOVED_ON)
    await respond(visit.caller, here, result=outcome)
    board.recount(visit)
    return await current_step(visit, "Your first roll counts.")


@action("lesson-do", Audience.SENDER)
async def do_it(visit: Visit, run: int, step: int) -> Card | None:
    caller, here = visit.caller, await current(visit.caller, run)
    if here.page.step != step:
        return await current_step(visit, _MOVED_ON)
    name, options = _command_of(visit, here)
    if here.step.is_teachers:
        if not caller.is_teacher:
            raise UserError("The teacher starts this one. Look for a new card just below.")
        return await run_command(visit, name, **options)
    must_vote = here.step.vote and not here.page.is_reveal and not caller.is_teacher
    if must_vote and (await progress_of(caller, here)).of(caller.user).vote is None:
        return await current_step(visit, "Press a letter first.")
    if here.step.words:
        return await train(visit, None)
    visit.keep_private()
    if card := await run_command(visit, name, **options):
        await visit.send(card)
    await board.note_done(visit, here)
    return None


@action("lesson-train", Audience.SENDER)
async def train(visit: Visit, text: str | None) -> Card | None:
    """/train hands typed text on to here while a lesson runs. With none, it opens a form."""
    caller = visit.caller
    visit.keep_private()
    progress = await progress_of(caller, await current(caller))
    if text is not None:
        await add_words(caller, progress, text)
        board.recount(visit)
        return await current_step(visit, "Added.")
    check_may_write(caller, progress)
    here, left = progress.running, progress.words_left(caller.user)
    if left <= 0:
        return await current_step(visit, "All the words are used.")
    box = ui.TextInput[ui.Modal](
        custom_id="text",
        style=discord.TextStyle.long,
        default=str(_command_of(visit, here).options.get("text", "")) or None,
        max_length=max(200, LETTERS_A_WORD * here.step.words),
    )
    form = ui.Modal(title="Teach the model", custom_id=custom_id("lesson-form"))
    form.add_item(ui.Label(text=f"Up to {plural(left, 'word')}", component=box))
    form.stop()  # the action below answers it, even after a restart
    await visit.delivery.show_form(form)
    return None


@action("lesson-form", Audience.SENDER)
async def form_sent(visit: Visit, form: Form) -> Card | None:
    return await train(visit, form.texts["text"])


@action("lesson-undo", Audience.IN_PLACE)
async def undo(visit: Visit, source: int) -> Card:
    gone = await take_back(visit.caller, source)
    return replace(await current_step(visit, "Taken back."), taken_down=gone)


def _command_of(visit: Visit, here: Running) -> TypedCommand:
    return read_command(here.step.do, commands_in(visit.client.tree))
