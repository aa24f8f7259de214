"""The answer to a mention or a DM. A message is never learnt or kept."""

import re
from contextlib import suppress

import discord
from discord.ext import commands

from bot.chat.blanking import watch_card
from bot.chat.client import Client
from bot.chat.messages import Message, arguments_of
from bot.chat.serving import as_user_error
from bot.core import Caller, CareError, check_message
from bot.core.rounds import wait_for_the_reveal
from bot.core.rules import admit, rules_here
from bot.errors import UserError
from bot.safety.concern import Concern
from bot.ui import Card, DiscordPen, Pen
from bot.ui.problems import problem_card
from bot.ui.sentence import sentence_card
from cogs.reply.replying import RepliesOffError, reply

_MENTION = re.compile(r"<@[!&]?\d+>")
# A DM may be the answer to a caring one, which was not remembered. So it never gets a joke unasked.
_TO_ANY_DM = (
    "I am only a word game, and no person reads this. If anything is worrying you, please tell a "
    "teacher or another adult you trust, or get help here: {}\nTo play, use `/reply`."
)
# The class sees these, so they do not say what the message was about.
_NO_JOKE = "I don't joke about that."
_NO_JOKE_BUT_HELP = (
    "That is not one for a word game. Anyone with a worry can talk to an adult they trust, or get "
    "help here: {}"
)


class Mentions(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.webhook_id:
            return
        is_pinged = self.bot.user in message.mentions
        is_addressed = self._is_asked(message) or self._is_role_named(message) or not message.guild
        # The Reply arrow on any other card pings the bot too, but is meant for the class.
        if not (is_addressed or is_pinged):
            return
        place = self.bot.place_of(message.channel, message.guild.id if message.guild else None)
        caller = Caller(self.bot.services, place, message.author.id, is_teacher=False)
        try:
            await check_message(caller, _text_of(message))
            if is_addressed:
                self.bot.start_serving()
                await self._answer(
                    message, caller, DiscordPen(await admit(caller, await rules_here(caller)))
                )
        except CareError as care:
            if is_addressed or care.concern.is_danger:
                await self._say_privately(message, care)
        except UserError:
            return  # a refusal here could not be private, and would be a flood of its own

    async def _answer(self, message: discord.Message, caller: Caller, pen: Pen) -> None:
        try:
            card = await self._card_for(message, caller, pen)
        except (CareError, RepliesOffError):
            raise
        except Exception as error:
            card = problem_card(pen, as_user_error(error), in_thread=False)
        with suppress(discord.Forbidden):
            sent = await message.channel.send(**Message(card).parts())
            if card.sources:
                await watch_card(self.bot, caller.place, sent.id, card.sources)

    async def _card_for(self, message: discord.Message, caller: Caller, pen: Pen) -> Card:
        if self._is_asked(message):
            await wait_for_the_reveal(caller, "Use /reply until it has been revealed.")
            writing = await reply(
                caller, _text_of(message), replying_to=_record_replied_to(message)
            )
            return sentence_card(pen, writing, message.author.display_name)
        if self._is_role_named(message):  # Discord does not pass on the words of such a message
            raise UserError(
                "That mentioned my role, so I cannot read it. Pick the name with my picture "
                "beside it, or use /reply."
            )
        return Card("", [_TO_ANY_DM.format(self.bot.settings.help_line)])

    async def _say_privately(self, message: discord.Message, care: CareError) -> None:
        """An answer to a message cannot be hidden, so it goes by DM unless DMs are shut."""
        try:
            await message.author.send(str(care))
        except discord.HTTPException:
            short = _NO_JOKE if care.concern is Concern.NOT_FOR_JOKES else _NO_JOKE_BUT_HELP
            with suppress(discord.HTTPException):
                await message.channel.send(short.format(self.bot.settings.help_line))

    def _is_asked(self, message: discord.Message) -> bool:
        """By name, or by the Reply arrow on a reply. Words that Discord withheld may be grave."""
        is_named = self.bot.user is not None and self.bot.user.id in message.raw_mentions
        is_pinged = self.bot.user in message.mentions
        return is_named or bool(is_pinged and message.content and _record_replied_to(message))

    def _is_role_named(self, message: discord.Message) -> bool:
        return message.guild is not None and message.guild.self_role in message.role_mentions


def _record_replied_to(message: discord.Message) -> int | None:
    """If it points at a playful reply, which has Again but cannot go on."""
    pointed_at = message.reference and message.reference.resolved
    if not isinstance(pointed_at, discord.Message) or arguments_of(pointed_at, "go-on"):
        return None
    return next(map(int, arguments_of(pointed_at, "again")), None)


def _text_of(message: discord.Message) -> str:
    return _MENTION.sub(" ", message.content)
