"""/lab"""

import asyncio

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat import ModelName, Name, Seed, Visit, action, described, handled
from bot.chat.options import AnyModelName
from bot.labs.beam import WIDEST
from bot.labs.booklet import MOST_PAGES
from bot.labs.collapse import MOST_GENERATIONS
from bot.steering.options import ORDERS
from bot.steering.temperature import parse_temperature
from bot.ui import Card
from bot.ui.games import voted_card
from bot.ui.labs.beam import beam_card
from bot.ui.labs.bias import bias_card
from bot.ui.labs.booklet import booklet_card
from bot.ui.labs.collapse import collapse_card
from bot.ui.labs.facts import facts_card
from bot.ui.labs.memory import memory_card
from bot.ui.labs.rewards import contest_card, outcome_card
from bot.ui.labs.similar import similar_card
from bot.ui.labs.transformer import opened_card, transformer_card
from bot.usecases import rewards
from bot.usecases.common import rounds
from bot.usecases.generate import parse_options
from bot.usecases.labs import (
    collapse_model,
    compare_contexts,
    greedy_and_beam,
    learn_from_prompt,
    made_up_facts,
    plan_booklet,
    similar_words,
)
from bot.usecases.rules import set_switch
from bot.usecases.transformer import ask_again, ask_transformer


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
        source: Name = "",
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
        temperature: Name = "normal",
        source: Name = "",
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
    async def similar(self, visit: Visit, word: str = "", source: Name = "") -> Card:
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
        source: Name = "",
    ) -> Card:
        await visit.look_up()
        planned = await plan_booklet(visit.caller, ORDERS[model], pages, source)
        return await asyncio.to_thread(booklet_card, visit.pen, planned)  # it masks every row

    @described()
    @app_commands.command(description="Put the trigram beside a real transformer")
    @handled
    async def transformer(
        self, visit: Visit, prompt: str = "", temperature: Name = "normal"
    ) -> Card:
        # It was trained on the web, so only a teacher can show the class what it offers.
        visit.private = not visit.caller.is_teacher
        both = await ask_transformer(visit.caller, prompt, parse_temperature(temperature))
        return transformer_card(visit.pen, both)

    @described()
    @app_commands.command(description="See why models make things up")
    @handled
    async def facts(
        self, visit: Visit, model: AnyModelName = "trigram", seed: Seed | None = None
    ) -> Card:
        await visit.look_up()
        return facts_card(visit.pen, *await made_up_facts(visit.caller, ORDERS[model], seed))

    @described(first="A context, such as: she was", second="Another, such as: he was")
    @app_commands.command(description="Compare what follows two contexts")
    @handled
    async def bias(
        self, visit: Visit, first: str = "", second: str = "", source: Name = ""
    ) -> Card:
        await visit.look_up()
        return bias_card(visit.pen, await compare_contexts(visit.caller, first, second, source))

    @described()
    @app_commands.command(description="Let the model learn from the prompt")
    @handled
    async def memory(self, visit: Visit, prompt: str = "", source: Name = "") -> Card:
        await visit.look_up()
        return memory_card(visit.pen, await learn_from_prompt(visit.caller, prompt, source))


@action("transformer", browses=True)
async def change_transformer(visit: Visit, record: int, change: str) -> Card:
    return transformer_card(visit.pen, await ask_again(visit.caller, record, change), change)


@action("transformer-open")
async def open_to_students(visit: Visit, is_open: int) -> Card:
    await set_switch(visit.caller, "transformer", bool(is_open))
    return opened_card(bool(is_open))


@action("reward-vote")
async def vote(visit: Visit, record: int, choice: int) -> Card:
    visit.private = True
    return voted_card(await rounds.vote(visit.caller, record, rewards.Contest, choice))


@action("reward-close", updates=True)
async def close(visit: Visit, record: int) -> Card:
    return outcome_card(visit.pen, await rewards.close_contest(visit.caller, record))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lab())
