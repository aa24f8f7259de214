"""/reply, and an answer to a mention. A message is a prompt only: it is never learnt or kept."""

import re
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Visit, as_user_error, described, handled
from bot.chat.client import Client
from bot.chat.messages import Message
from bot.errors import UserError
from bot.ui import Card, DiscordPen
from bot.ui.sentence import sentence_card
from bot.usecases.common import Caller, DistressError, check_for_distress
from bot.usecases.reply import reply
from bot.usecases.rules import admit

_MENTION = re.compile(r"<@!?(\d+)>")


class Reply(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot

    @described(message="What you want to say. It is not learnt")
    @app_commands.command(description="Get a playful answer, in this channel's voice")
    @handled
    async def reply(self, visit: Visit, message: str) -> Card:
        name = visit.interaction.user.display_name
        return sentence_card(visit.pen, await reply(visit.caller, message), name, message)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        # A Discord reply to one of our messages pings us too, but only a typed mention asks.
        is_asked = self.bot.user and self.bot.user.id in message.raw_mentions
        is_role_asked = message.guild and message.guild.self_role in message.role_mentions
        if not (is_asked or is_role_asked) or message.author.bot or message.webhook_id:
            return
        place = self.bot.place_of(message.channel, message.guild.id if message.guild else None)
        caller = Caller(self.bot.services, place, message.author.id, is_teacher=False)
        text = _MENTION.sub(" ", message.content)
        try:
            check_for_distress(self.bot.settings, {"message": text})
            self.bot.start_serving()
            pen = DiscordPen(await admit(caller))
        except DistressError as care:
            await _say_privately(message, str(care))
            return
        except UserError:
            return  # a refusal here could not be private, and would be a flood of its own
        try:
            if not is_asked:  # Discord does not pass on the words of such a message
                raise UserError(
                    "That mentioned my role, so I cannot read it. Pick the name with my picture "
                    "beside it, or use /reply."
                )
            card = sentence_card(pen, await reply(caller, text), message.author.display_name, text)
            if caller.must_whisper:
                raise UserError("A game round is open. Use /reply until it has been revealed.")
        except Exception as error:
            card = Card("", [pen.text(str(as_user_error(error)), 1_000)])
        with suppress(discord.Forbidden):
            await message.channel.send(**Message(card).parts())


async def _say_privately(message: discord.Message, words: str) -> None:
    """An answer to a message cannot be hidden, so it goes by DM unless the user's DMs are shut."""
    for listener in (message.author, message.channel):
        with suppress(discord.HTTPException):
            await listener.send(words)
            return


async def setup(bot: Client) -> None:
    await bot.add_cog(Reply(bot))
