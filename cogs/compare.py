"""/compare"""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat.options import ModelName, Seed, described
from bot.chat.visit import Visit, attended
from bot.ui.card import Card
from bot.ui.comparison import comparison_card
from bot.usecases.compare import compare
from bot.usecases.generate import parse_options, save_writing


class Compare(commands.Cog):
    @described(by="model: bigram beside trigram (the default). temperature: cold to boiling")
    @app_commands.command(description="The same prompt and rolls, with one thing changed")
    @attended
    async def compare(
        self,
        visit: Visit,
        by: Literal["model", "temperature"] = "model",
        prompt: str = "",
        model: ModelName = "trigram",
        temperature: str = "normal",
        source: str = "",
        seed: Seed | None = None,
    ) -> Card:
        caller = visit.caller
        comparison = await compare(
            caller, parse_options(prompt, model, temperature), by, seed, source
        )
        records = [await save_writing(caller, sample) for sample in comparison.samples.values()]
        return comparison_card(visit.pen, comparison, records)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Compare())
