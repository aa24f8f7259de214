"""/generate, its buttons and its explanation."""

from dataclasses import replace
from typing import Literal

from discord.app_commands import Range
from discord.ext import commands

from bot.chat import (
    AnyModelName,
    Audience,
    Name,
    Seed,
    Visit,
    action,
    run_action,
    slash,
)
from bot.core import Caller, load, with_channel
from bot.core.writing import Writing, generate, parse_options, with_quotes
from bot.steering.options import MOST_SENTENCES, Options
from bot.steering.temperature import REHEAT
from bot.ui import Card
from bot.ui.sentence import sentence_card
from bot.ui.step import step_card
from bot.ui.why import glance_card


class Generate(commands.Cog):
    @slash(
        "Write a sentence with this channel's model",
        Audience.CLASS,
        sentences="How many sentences to write",
        method="sentence (the default), or lesson for the paper exercise with buckets",
        explain="Also show why each word was chosen",
    )
    async def generate(
        self,
        visit: Visit,
        prompt: str = "",
        model: AnyModelName = "trigram",
        temperature: Name = "normal",
        sentences: Range[int, 1, MOST_SENTENCES] = 1,
        strategy: Name = "",
        method: Literal["sentence", "lesson"] = "sentence",
        source: Name = "",
        seed: Seed | None = None,
        explain: bool = False,
        private: bool = False,
    ) -> None:
        if private:
            await visit.address(Audience.SENDER_FIRST)
        options = parse_options(prompt, model, temperature, strategy, sentences, method)
        writing = await generate(visit.caller, options, seed, source)
        await visit.send(sentence_card(visit.pen, writing))
        if explain:
            opened = await recall(visit.caller, writing.record) if writing.record else writing
            await visit.tell(glance_card(visit.pen, opened))


@action("generate", Audience.CLASS)
async def first_sentence(visit: Visit) -> Card:
    return sentence_card(visit.pen, await generate(visit.caller, Options()))


@action("again")
async def again(visit: Visit, record: int) -> Card | None:
    return await _rewritten(visit, record, way=None)


@action("colder")
async def colder(visit: Visit, record: int) -> Card | None:
    return await _rewritten(visit, record, "colder")


@action("hotter")
async def hotter(visit: Visit, record: int) -> Card | None:
    return await _rewritten(visit, record, "hotter")


async def _rewritten(visit: Visit, record: int, way: str | None) -> Card | None:
    """With a new temperature the seed stays, so whatever differs is the temperature's doing."""
    earlier, stored = await load(visit.caller, record, Writing)
    if stored.author == visit.caller.user:  # Discord does not know who asked by a mention
        await visit.browse(is_theirs=True)
    options, seed = earlier.options, None
    if way:
        options, seed = replace(options, temperature=REHEAT[way](options.temperature)), earlier.seed
    if earlier.is_reply:
        return await run_action(visit, "reply-again", earlier, options, seed, stored.typists)
    writing = await generate(visit.caller, options, seed, earlier.source, stored.typists)
    return sentence_card(visit.pen, writing.after(earlier))


@action("why", Audience.SENDER)  # thirty students may each want to look
@action("glance")
async def glance(visit: Visit, record: int, page: int = 0) -> Card:
    return glance_card(visit.pen, await recall(visit.caller, record), page)


@action("step")
async def step(visit: Visit, record: int, place: int) -> Card:
    return step_card(visit.pen, await recall(visit.caller, record, place), place)


async def recall(caller: Caller, record: int, place: int = -1) -> Writing:
    """With quotations, for the longest copy and one word, from the sources that it was made of."""
    writing, stored = await load(caller, record, Writing)
    writing = replace(writing, record=record)
    if writing.is_reply:  # its counts were made for the occasion, so it has its quotations
        return writing
    return await with_channel(
        caller, lambda channel: with_quotes(channel.only(stored.sources), writing, [place])
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Generate())
