"""/score"""

from discord import app_commands
from discord.ext import commands

from bot.chat import Visit, described, handled
from bot.ui import Card
from bot.ui.score import score_card
from bot.usecases.score import score_sentence


class Score(commands.Cog):
    @described(sentence="The sentence to score, with its full stop")
    @app_commands.command(description="The probability of a sentence, factor by factor")
    @handled
    async def score(self, visit: Visit, sentence: str, source: str = "") -> Card:
        return score_card(visit.pen, await score_sentence(visit.caller, sentence, source))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Score())
