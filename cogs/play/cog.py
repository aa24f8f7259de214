"""/play, and its buttons."""

from discord.app_commands import Range
from discord.ext import commands

from bot.chat import Audience, Visit, action, run_action, slash
from bot.core import rounds
from bot.ui import Card
from bot.ui.notices import voted_card
from cogs.play import games
from cogs.play.game_cards import question_card, reveal_card


class Play(commands.GroupCog, group_name="play", description="Games for the class"):
    @slash("Guess a hidden word, against the models", Audience.EVERYONE)
    async def next_word(self, visit: Visit) -> Card:
        return await play(visit, "next-word")

    @slash("Did a source write it, or the model?", Audience.EVERYONE)
    async def real_or_fake(self, visit: Visit) -> Card:
        return await play(visit, "real-or-fake")

    @slash(
        "Eight private questions about this channel's model",
        Audience.SENDER,
        lesson="Take this lesson's quiz instead",
    )
    async def quiz(self, visit: Visit, lesson: Range[int, 1, 99] | None = None) -> Card | None:
        return await run_action(visit, "quiz", lesson or 0)


@action("play", Audience.EVERYONE)
async def play(visit: Visit, name: str, after: int = 0) -> Card:
    return question_card(visit.pen, *await games.play(visit.caller, name, after))


@action("vote", Audience.SENDER)
async def vote(visit: Visit, record: int, choice: int) -> Card:
    return voted_card(await rounds.vote(visit.caller, record, games.Game, choice))


@action("reveal", Audience.IN_PLACE)
async def reveal(visit: Visit, record: int) -> Card:
    return reveal_card(visit.pen, await games.reveal(visit.caller, record), record)


@action("clear-scores", Audience.IN_PLACE)
async def clear_scores(visit: Visit) -> Card:
    await games.clear_scores(visit.caller)
    return Card("Scoreboard cleared", ["The model has not changed."])


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Play())
