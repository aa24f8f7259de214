"""/score"""

from discord import app_commands
from discord.ext import commands

from bot.chat.options import described
from bot.chat.visit import Visit, attended
from bot.ui.card import Card
from bot.ui.score import score_card
from bot.usecases.finding import find_model
from bot.usecases.score import score_sentence


class Score(commands.Cog):
    @described(sentence="The sentence to score, with its full stop")
    @app_commands.command(description="The probability of a sentence, factor by factor")
    @attended
    async def score(self, visit: Visit, sentence: str, source: str = "") -> Card:
        caller = visit.caller
        scores = await caller.think(score_sentence, await find_model(caller, source), sentence)
        return score_card(visit.pen, scores)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Score())
