"""/lab"""

import asyncio

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat import ModelName, Seed, Visit, action, described, handled
from bot.labs.beam import WIDEST
from bot.labs.booklet import MOST_PAGES
from bot.labs.collapse import MOST_GENERATIONS
from bot.steering.options import ORDERS
from bot.ui import Card
from bot.ui.games import voted_card
from bot.ui.labs.beam import beam_card
from bot.ui.labs.booklet import booklet_card
from bot.ui.labs.collapse import collapse_card
from bot.ui.labs.rewards import contest_card, outcome_card
from bot.ui.labs.similar import similar_card
from bot.usecases import rewards
from bot.usecases.common import rounds
from bot.usecases.generate import parse_options
from bot.usecases.labs import collapse_model, greedy_and_beam, plan_booklet, similar_words


class Lab(
    commands.GroupCog, group_name="lab", description="Experiments on how large models behave"
):
    @described(width="How many paths to keep at each step")
    @app_commands.command(description="Look ahead for the likeliest sentence")
    @handled
    async def beam(
        self,
        visit: Visit,
        prompt: str = "",
        width: Range[int, 1, WIDEST] = 5,
        model: ModelName = "trigram",
        source: str = "",
    ) -> Card:
        await visit.look_up()
        searches = await greedy_and_beam(visit.caller, parse_options(prompt, model), width, source)
        return beam_card(visit.pen, *searches)

    @described(generations="How many times to retrain")
    @app_commands.command(description="Train a scratch model on its own output, again and again")
    @handled
    async def collapse(
        self,
        visit: Visit,
        generations: Range[int, 1, MOST_GENERATIONS] = 8,
        model: ModelName = "trigram",
        temperature: str = "normal",
        source: str = "",
        seed: Seed | None = None,
    ) -> Card:
        await visit.look_up()
        options = parse_options("", model, temperature)
        return collapse_card(
            visit.pen, *await collapse_model(visit.caller, options, generations, seed, source)
        )

    @described(word="A word that the model knows")
    @app_commands.command(description="Find words that keep the same company")
    @handled
    async def similar(self, visit: Visit, word: str = "", source: str = "") -> Card:
        await visit.look_up()
        return similar_card(visit.pen, *await similar_words(visit.caller, word, source))

    @described()
    @app_commands.command(description="Vote on five sentences, and let the votes change the model")
    @handled
    async def rewards(
        self, visit: Visit, model: ModelName = "trigram", seed: Seed | None = None
    ) -> Card:
        return contest_card(
            visit.pen, *await rewards.start_contest(visit.caller, ORDERS[model], seed)
        )

    @described(pages="Cut a long text to fit this many pages")
    @app_commands.command(description="Print the model as a booklet that runs on dice")
    @handled
    async def booklet(
        self,
        visit: Visit,
        model: ModelName = "trigram",
        pages: Range[int, 2, MOST_PAGES] | None = None,
        source: str = "",
    ) -> Card:
        await visit.look_up()
        planned = await plan_booklet(visit.caller, ORDERS[model], pages, source)
        return await asyncio.to_thread(booklet_card, visit.pen, planned)  # it masks every row


@action("reward-vote")
async def vote(visit: Visit, record: int, choice: int) -> Card:
    visit.private = True
    return voted_card(await rounds.vote(visit.caller, record, rewards.Contest, choice))


@action("reward-close", updates=True)
async def close(visit: Visit, record: int) -> Card:
    return outcome_card(visit.pen, await rewards.close_contest(visit.caller, record))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lab())
