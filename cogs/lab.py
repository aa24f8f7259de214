"""/lab"""

from random import Random

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat.actions import action
from bot.chat.options import ModelName, Seed, described
from bot.chat.visit import Visit, attended
from bot.ngram.beam import WIDEST
from bot.ngram.booklet import MOST_PAGES, booklet
from bot.ngram.collapse import MOST_GENERATIONS, collapse
from bot.ngram.options import ORDERS
from bot.ui.card import Card
from bot.ui.games import voted_card
from bot.ui.labs.beam import beam_card
from bot.ui.labs.booklet import booklet_card
from bot.ui.labs.collapse import collapse_card
from bot.ui.labs.rewards import contest_card, outcome_card
from bot.ui.labs.similar import similar_card
from bot.usecases import rewards, rounds
from bot.usecases.finding import find_model
from bot.usecases.generate import parse_options, seed_or_new
from bot.usecases.labs import greedy_and_beam, similar_words


class Lab(
    commands.GroupCog, group_name="lab", description="Experiments on how large models behave"
):
    @described(width="How many paths to keep at each step")
    @app_commands.command(description="Look ahead for the likeliest sentence")
    @attended
    async def beam(
        self,
        visit: Visit,
        prompt: str = "",
        width: Range[int, 1, WIDEST] = 5,
        model: ModelName = "trigram",
        source: str = "",
    ) -> Card:
        caller, options = visit.caller, parse_options(prompt, model)
        searches = await caller.think(
            greedy_and_beam, await find_model(caller, source), options, width
        )
        return beam_card(visit.pen, *searches)

    @described(generations="How many times to retrain")
    @app_commands.command(description="Train a scratch model on its own output, again and again")
    @attended
    async def collapse(
        self,
        visit: Visit,
        generations: Range[int, 1, MOST_GENERATIONS] = 8,
        model: ModelName = "trigram",
        temperature: str = "normal",
        source: str = "",
        seed: Seed | None = None,
    ) -> Card:
        caller, options = visit.caller, parse_options("", model, temperature)
        seed = seed_or_new(seed)
        result = await caller.think(
            collapse, await find_model(caller, source), options, generations, Random(seed)
        )
        return collapse_card(visit.pen, result, seed)

    @described(word="A word that the model knows")
    @app_commands.command(description="Find words that keep the same company")
    @attended
    async def similar(self, visit: Visit, word: str = "", source: str = "") -> Card:
        caller = visit.caller
        return similar_card(
            visit.pen, *await caller.think(similar_words, await find_model(caller, source), word)
        )

    @described()
    @app_commands.command(description="Vote on five sentences, and let the votes change the model")
    @attended
    async def rewards(
        self, visit: Visit, model: ModelName = "trigram", seed: Seed | None = None
    ) -> Card:
        return contest_card(
            visit.pen, *await rewards.start_contest(visit.caller, ORDERS[model], seed)
        )

    @described(pages="Cut a long text to fit this many pages")
    @app_commands.command(description="Print the model as a booklet that runs on dice")
    @attended
    async def booklet(
        self,
        visit: Visit,
        model: ModelName = "trigram",
        pages: Range[int, 2, MOST_PAGES] | None = None,
        source: str = "",
    ) -> Card:
        caller = visit.caller
        planned = await caller.think(
            booklet, await find_model(caller, source), ORDERS[model], pages
        )
        return await caller.think(booklet_card, visit.pen, planned)


@action("reward-vote")
async def vote(visit: Visit, record: int, choice: int) -> Card:
    visit.private = True
    return voted_card(await rounds.vote(visit.caller, record, rewards.Contest, choice))


@action("reward-close", updates=True)
async def close(visit: Visit, record: int) -> Card:
    return outcome_card(visit.pen, await rewards.close_contest(visit.caller, record))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lab())
