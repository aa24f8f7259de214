"""/play"""

from discord import app_commands
from discord.ext import commands

from bot.chat import Visit, action, described, handled
from bot.ui import Card
from bot.ui.games import question_card, reveal_card, voted_card
from bot.ui.quiz import quiz_card
from bot.usecases import games
from bot.usecases.common import rounds
from bot.usecases.quiz import answer_question, next_question


class Play(commands.GroupCog, group_name="play", description="Games for the class"):
    @app_commands.command(name="next-word", description="Guess a hidden word, against the models")
    @handled
    async def next_word(self, visit: Visit) -> Card:
        return await play(visit, "next-word")

    @app_commands.command(name="real-or-fake", description="Did a source write it, or the model?")
    @handled
    async def real_or_fake(self, visit: Visit) -> Card:
        return await play(visit, "real-or-fake")

    @described(lesson="The exit quiz for one lesson of the unit")
    @app_commands.command(description="Eight private questions about this channel's model")
    @handled
    async def quiz(self, visit: Visit, lesson: app_commands.Range[int, 1, 4] | None = None) -> Card:
        visit.private = True
        return await quiz(visit, lesson or 0)


@action("quiz", updates=True)
async def quiz(visit: Visit, lesson: int) -> Card:
    return quiz_card(visit.pen, await next_question(visit.caller, lesson))


@action("quiz-answer", updates=True)
async def answer(visit: Visit, lesson: int, record: int, number: int, picked: int) -> Card:
    return quiz_card(visit.pen, await answer_question(visit.caller, lesson, record, number, picked))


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
