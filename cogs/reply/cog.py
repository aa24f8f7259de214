"""/reply"""

from discord.ext import commands

from bot.chat import Audience, Visit, action, slash
from bot.chat.client import Client
from bot.core.writing import Writing
from bot.steering.options import Options
from bot.ui import Card
from bot.ui.sentence import sentence_card
from cogs.reply.mentions import Mentions
from cogs.reply.replying import reply, reply_again


class Reply(commands.Cog):
    @slash(
        "Get a playful answer, in this channel's voice",
        Audience.CLASS,
        message="What you want to say. It is not learnt",
    )
    async def reply(self, visit: Visit, message: str) -> Card:
        name = visit.interaction.user.display_name
        return sentence_card(visit.pen, await reply(visit.caller, message), name)


@action("reply-again")
async def again(
    visit: Visit, earlier: Writing, options: Options, seed: int | None, typists: list[int]
) -> Card:
    """A reply has the buttons of any sentence, and they hand it on to here."""
    writing = await reply_again(visit.caller, earlier, options.temperature, seed, typists)
    return sentence_card(visit.pen, writing.after(earlier), visit.interaction.user.display_name)


async def setup(bot: Client) -> None:
    await bot.add_cog(Reply())
    await bot.add_cog(Mentions(bot))
