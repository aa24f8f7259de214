"""From a lesson's file to one that is ready to run or to print. Any mistake shows up here."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

import msgspec
from msgspec import structs

from bot.chat import Audience
from bot.chat.commands import Command
from bot.chat.typed import TypedCommand, read_command
from bot.core import Caller, with_channel
from bot.core.adding import Added, add_sources, corpus_materials
from bot.errors import DownloadError, StorageError, UserError, shorten
from bot.ngram import Model
from bot.store.sources import Place
from cogs.lesson.figures import filled_in, options_from
from cogs.lesson.files import read_lesson
from cogs.lesson.plan import Lesson, LessonFileError, Step, Weights
from cogs.lesson.pools import outcomes_of

_WITH_FIGURES = "say right reveal ask answer mistake easier harder paper paper_answer".split()
_NOT_FOR_A_STEP = ("teacher ", "lesson ", "forget-me", "model remove")


async def prepare(caller: Caller, number: int, commands: Mapping[str, Command]) -> Lesson:
    lesson = await asyncio.to_thread(read_lesson, caller.services.settings, number)
    steps, weights, model = [], Weights(), None
    for place, step in enumerate(lesson.steps):
        try:
            if step.model is not None:
                weights, model = step.model, await _model_of(caller, step.model)
            known = None if step.with_class else model  # nobody can know what the class will write
            step = structs.replace(step, model=weights)
            steps.append(await _prepared(caller, step, known, commands))
        except (DownloadError, StorageError):
            raise
        except UserError as error:
            raise LessonFileError(number, error, place, step.title) from None
    return structs.replace(lesson, steps=steps)


async def shelved(caller: Caller, corpus: str) -> list[Added]:
    """Counted once, in a channel of the library's own."""
    librarian = _librarian(caller, corpus)
    return await add_sources(librarian, await corpus_materials(librarian, corpus))


def _librarian(caller: Caller, corpus: str) -> Caller:
    return Caller(caller.services, Place(f"lessons: {corpus}"), progress=caller.progress)


async def _model_of(caller: Caller, weights: Weights) -> Model | None:
    sources = []
    for corpus, weight in weights.items():
        current = {
            each.source or (each.twin and each.twin.id) for each in await shelved(caller, corpus)
        }
        shelf = replace(caller, place=_librarian(caller, corpus).place)
        stored = await with_channel(shelf, lambda channel: channel.sources)
        sources += [each._replace(weight=weight) for each in stored if each.id in current]
    return Model(sources) if sources else None


async def _prepared(
    caller: Caller, step: Step, model: Model | None, commands: Mapping[str, Command]
) -> Step:
    command = read_command(step.do, commands) if step.do else TypedCommand("", {})
    _check(step, command)
    options, outcomes = options_from(command.options), []
    if step.pool:
        if model is None:
            raise UserError("`pool` needs a `model`, without `with_class`.")
        outcomes = await caller.services.workers.slow(outcomes_of, step.pool, model, options)
    texts = {name: await filled_in(caller, model, getattr(step, name)) for name in _WITH_FIGURES}
    vote = [await filled_in(caller, model, option) for option in step.vote]
    if step.right and texts["right"] not in vote:
        raise UserError(f"`right` is “{shorten(texts['right'])}”, which is not in `vote`.")
    is_public = bool(step.do) and commands[command.name].extras["audience"] is Audience.EVERYONE
    is_teachers = is_public and not step.words
    step = structs.replace(step, **texts, vote=vote, outcomes=outcomes, is_teachers=is_teachers)
    try:
        return msgspec.convert(msgspec.to_builtins(step), Step)
    except msgspec.ValidationError as error:
        raise UserError(f"its figures make it too long. {error}.") from None


def _check(step: Step, command: TypedCommand) -> None:
    name, options = command
    if name.startswith(_NOT_FOR_A_STEP):
        raise UserError(f"a step cannot run /{name}. Use `model` to choose its texts.")
    if (name == "train") != bool(step.words) or (step.words and options.keys() - {"text"}):
        raise UserError("a step in which students write needs `words`, and /train with no corpus.")
    if step.secret and not (step.words and step.vote):
        raise UserError("a `secret` needs `words`, and the teams' names in `vote`.")
    if step.pool and (name != "generate" or options.keys() & {"seed", "source", "method"}):
        raise UserError("`pool` needs /generate in `do`, with no seed, source or method.")
    if step.real_dice and step.pool != "next word":
        raise UserError('`real_dice` needs pool = "next word".')
