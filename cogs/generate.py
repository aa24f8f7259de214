"""/generate, its buttons and its explanation."""

from collections.abc import Callable
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat import Name, Seed, Visit, action, described, handled
from bot.chat.options import AnyModelName
from bot.steering.options import MOST_SENTENCES, Options
from bot.steering.temperature import colder, hotter
from bot.ui import Card
from bot.ui.sentence import sentence_card
from bot.ui.step import step_card
from bot.ui.why import glance_card
from bot.usecases.generate import generate, parse_options
from bot.usecases.revisit import is_author, recall, rewrite


class Generate(commands.Cog):
    @described(
        sentences="How many sentences to write",
        method="sentence (the default), or lesson for the paper exercise with buckets",
        explain="Also show why each word was chosen",
    )
    @app_commands.command(description="Write a sentence with this channel's model")
    @handled
    async def generate(
        self,
        visit: Visit,
        prompt: str = "",
        model: AnyModelName = "trigram",
        temperature: Name = "normal",
        sentences: app_commands.Range[int, 1, MOST_SENTENCES] = 1,
        strategy: Name = "",
        method: Literal["sentence", "lesson"] = "sentence",
        source: Name = "",
        seed: Seed | None = None,
        explain: bool = False,
        private: bool = False,
    ) -> None:
        if private:
            await visit.keep_private()
        options = parse_options(prompt, model, temperature, strategy, sentences, method)
        writing = await generate(visit.caller, options, seed, source)
        await visit.send(sentence_card(visit.pen, writing))
        if explain:
            opened = await recall(visit.caller, writing.record) if writing.record else writing
            await visit.tell(glance_card(visit.pen, opened))


@action("generate")
async def first_sentence(visit: Visit) -> Card:
    return sentence_card(visit.pen, await generate(visit.caller, Options()))


@action("again", browses=True)
async def again(visit: Visit, record: int) -> Card:
    return await _rewritten(visit, record, None)


@action("colder", browses=True)
async def make_colder(visit: Visit, record: int) -> Card:
    return await _rewritten(visit, record, colder)


@action("hotter", browses=True)
async def make_hotter(visit: Visit, record: int) -> Card:
    return await _rewritten(visit, record, hotter)


async def _rewritten(visit: Visit, record: int, reheat: Callable[[float], float] | None) -> Card:
    # Discord does not know who asked for the answer to a mention.
    if not visit.updates and await is_author(visit.caller, record):
        visit.updates, visit.private = True, False
    writing = await rewrite(visit.caller, record, reheat)
    return sentence_card(visit.pen, writing, visit.interaction.user.display_name)


@action("why")
async def why(visit: Visit, record: int) -> Card:
    visit.private = True  # thirty students may each want to look
    return await glance(visit, record, 0)


@action("glance", browses=True)
async def glance(visit: Visit, record: int, page: int) -> Card:
    return glance_card(visit.pen, await recall(visit.caller, record), page)


@action("step", browses=True)
async def step(visit: Visit, record: int, place: int) -> Card:
    return step_card(visit.pen, await recall(visit.caller, record, place), place)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Generate())
