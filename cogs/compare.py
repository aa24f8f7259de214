"""/compare"""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat import Name, Seed, Visit, described, handled
from bot.chat.options import AnyModelName
from bot.ui import Card
from bot.ui.comparison import comparison_card
from bot.usecases.compare import compare
from bot.usecases.generate import parse_options


class Compare(commands.Cog):
    @described(by="What to change: the model, the temperature or the context")
    @app_commands.command(description="The same prompt and rolls, with one thing changed")
    @handled
    async def compare(
        self,
        visit: Visit,
        by: Literal["model", "temperature", "context"] = "model",
        prompt: str = "",
        model: AnyModelName = "trigram",
        temperature: Name = "normal",
        source: Name = "",
        seed: Seed | None = None,
    ) -> Card:
        await visit.look_up()
        options = parse_options(prompt, model, temperature)
        return comparison_card(visit.pen, await compare(visit.caller, options, by, seed, source))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Compare())
