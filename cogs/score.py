"""/score"""

from discord import app_commands
from discord.ext import commands

from bot.chat import Name, Visit, action, described, handled
from bot.ui import Card
from bot.ui.score import score_card, smoothing_card
from bot.usecases.score import score_again, score_sentence


class Score(commands.Cog):
    @described(sentence="The sentence to score, with its full stop")
    @app_commands.command(description="The probability of a sentence, factor by factor")
    @handled
    async def score(self, visit: Visit, sentence: str, source: Name = "") -> Card:
        await visit.look_up()
        return score_card(visit.pen, await score_sentence(visit.caller, sentence, source))


@action("smoothing", browses=True)
async def smoothing(visit: Visit, record: int) -> Card:
    return smoothing_card(visit.pen, await score_again(visit.caller, record))


@action("factors", browses=True)
async def factors(visit: Visit, record: int) -> Card:
    return score_card(visit.pen, await score_again(visit.caller, record))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Score())
