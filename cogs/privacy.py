"""/forget-me, and deleting data when its channel or server goes."""

import random
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.chat import Visit, action, handled
from bot.chat.blanking import blank_cards
from bot.chat.client import Client, log_bug
from bot.errors import DamageError
from bot.store.cards import sources_shown
from bot.ui import Card
from bot.ui.control import forget_question, forgotten_card
from bot.usecases import privacy

_CHANNELS_ASKED_AN_HOUR = 50
_UNKNOWN_CHANNEL = 10003


class Privacy(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.hourly.start()

    async def cog_unload(self) -> None:
        self.hourly.cancel()

    @app_commands.command(name="forget-me", description="Delete all that you sent. It asks first")
    @handled
    async def forget_me(self, visit: Visit) -> Card:
        visit.private = True
        theirs = await privacy.belongings(visit.caller, visit.interaction.user.id)
        return forget_question(visit.pen, theirs)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await privacy.erase_channel(self.bot.services, str(channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await privacy.erase_channel(self.bot.services, str(event.thread_id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await privacy.note_membership(self.bot.services, guild.id, False, _now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.note_membership(self.bot.services, guild.id, True, _now())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.sweep()

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        if self.bot.is_ready():
            await self.sweep()

    async def sweep(self) -> None:
        try:
            await self._find_deleted_channels()
            await privacy.sweep(self.bot.services, _now(), self._is_member)
            with suppress(DamageError):  # for what the terminal removed, or was out of reach
                await blank_cards(self.bot, await sources_shown(self.bot.services.activity.reader))
        except Exception as error:  # the next hour must still get its turn
            log_bug(error)

    def _is_member(self, server: int) -> bool:
        """A server in an outage is still listed. Another process judges other shards' servers."""
        shard = (server >> 22) % (self.bot.shard_count or 1)
        is_ours = self.bot.shard_ids is None or shard in self.bot.shard_ids
        return not is_ours or self.bot.get_guild(server) is not None

    async def _find_deleted_channels(self) -> None:
        """Some go while the bot is off. A missing one may only be hidden, so Discord is asked."""
        missing = [
            channel
            for channel, server in (await privacy.known_channels(self.bot.services)).items()
            if (guild := self.bot.get_guild(server))
            and not guild.unavailable
            and not guild.get_channel_or_thread(int(channel))
        ]
        for channel in random.sample(missing, min(len(missing), _CHANNELS_ASKED_AN_HOUR)):
            try:
                await self.bot.fetch_channel(int(channel))
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_CHANNEL:
                    await privacy.erase_channel(self.bot.services, channel)


@action("forget", updates=True)
async def forget(visit: Visit) -> None:
    forgotten = await privacy.forget(visit.caller, visit.interaction.user.id)
    await visit.send(forgotten_card(visit.pen, forgotten))
    await visit.blank_cards_of(forgotten.taken_down)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


async def setup(bot: Client) -> None:
    await bot.add_cog(Privacy(bot))
