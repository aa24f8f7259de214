"""/play"""

from discord import app_commands
from discord.ext import commands

from bot.chat import Visit, action, handled
from bot.ui import Card
from bot.ui.games import question_card, reveal_card, voted_card
from bot.usecases import games
from bot.usecases.common import rounds


class Play(commands.GroupCog, group_name="play", description="Games for the class"):
    @app_commands.command(name="next-word", description="Guess a hidden word, against the models")
    @handled
    async def next_word(self, visit: Visit) -> Card:
        return await play(visit, "next-word")

    @app_commands.command(name="real-or-fake", description="Did a source write it, or the model?")
    @handled
    async def real_or_fake(self, visit: Visit) -> Card:
        return await play(visit, "real-or-fake")


@action("play")
async def play(visit: Visit, name: str, after: int = 0) -> Card:
    return question_card(visit.pen, *await games.play(visit.caller, name, after))


@action("vote")
async def vote(visit: Visit, record: int, choice: int) -> Card:
    visit.private = True
    return voted_card(await rounds.vote(visit.caller, record, games.Game, choice))


@action("reveal", updates=True)
async def reveal(visit: Visit, record: int) -> Card:
    return reveal_card(visit.pen, await games.reveal(visit.caller, record), record)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Play())
