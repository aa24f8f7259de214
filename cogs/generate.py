"""/generate, its buttons and its explanation."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat.actions import action
from bot.chat.options import ModelName, Seed, described
from bot.chat.visit import Visit, attended
from bot.ngram.options import MOST_SENTENCES, Options
from bot.ngram.temperature import colder, hotter
from bot.ui.card import Card
from bot.ui.sentence import sentence_card
from bot.ui.step import step_card
from bot.ui.why import glance_card
from bot.usecases.generate import Writing, generate, parse_options, save_writing
from bot.usecases.reply import reply
from bot.usecases.saving import load


class Generate(commands.Cog):
    @described(
        sentences="How many sentences to write",
        method="sentence (the default), or lesson for the paper exercise with buckets",
        explain="Also show why each word was chosen",
    )
    @app_commands.command(description="Write a sentence with this channel's model")
    @attended
    async def generate(
        self,
        visit: Visit,
        prompt: str = "",
        model: ModelName = "trigram",
        temperature: str = "normal",
        sentences: app_commands.Range[int, 1, MOST_SENTENCES] = 1,
        strategy: str = "",
        method: Literal["sentence", "lesson"] = "sentence",
        source: str = "",
        seed: Seed | None = None,
        explain: bool = False,
        private: bool = False,
    ) -> Card | None:
        visit.private = private
        options = parse_options(prompt, model, temperature, strategy, sentences, method)
        writing = await generate(visit.caller, options, seed, source)
        record = await save_writing(visit.caller, writing)
        await visit.send(sentence_card(visit.pen, writing, record))
        return glance_card(visit.pen, writing, record) if explain else None


@action("generate")
async def first_sentence(visit: Visit) -> Card:
    return await _card(visit, await generate(visit.caller, Options()))


@action("again")
async def again(visit: Visit, record: int) -> Card:
    earlier = await load(visit.caller, record, Writing)
    return await _rewrite(visit, earlier, earlier.options, None)


@action("colder")
async def make_colder(visit: Visit, record: int) -> Card:
    return await _reheat(visit, record, colder)


@action("hotter")
async def make_hotter(visit: Visit, record: int) -> Card:
    return await _reheat(visit, record, hotter)


@action("why")
async def why(visit: Visit, record: int) -> Card:
    visit.private = True  # thirty students may each want to look
    return await glance(visit, record, 0)


@action("glance", browses=True)
async def glance(visit: Visit, record: int, page: int) -> Card:
    return glance_card(visit.pen, await load(visit.caller, record, Writing), record, page)


@action("step", browses=True)
async def step(visit: Visit, record: int, place: int) -> Card:
    return step_card(visit.pen, await load(visit.caller, record, Writing), record, place)


async def _reheat(visit: Visit, record: int, change: Callable[[float], float]) -> Card:
    """The seed stays, so whatever differs is the temperature's doing."""
    earlier = await load(visit.caller, record, Writing)
    options = replace(earlier.options, temperature=change(earlier.options.temperature))
    return await _rewrite(visit, earlier, options, earlier.seed)


async def _rewrite(visit: Visit, earlier: Writing, options: Options, seed: int | None) -> Card:
    if earlier.is_reply:
        return await _card(
            visit, await reply(visit.caller, options.prompt, options.temperature, seed)
        )
    return await _card(visit, await generate(visit.caller, options, seed, earlier.source))


async def _card(visit: Visit, writing: Writing) -> Card:
    return sentence_card(visit.pen, writing, await save_writing(visit.caller, writing))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Generate())
