"""Deleting data when its channel or server goes, or its time is up."""

import random
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.chat.blanking import blank_cards
from bot.chat.client import Client, log_bug
from bot.errors import DamageError
from bot.store.cards import sources_shown
from cogs.privacy import forgetting

_CHANNELS_ASKED_AN_HOUR = 50
_UNKNOWN_CHANNEL = 10003


class Sweeper(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.hourly.start()

    async def cog_unload(self) -> None:
        self.hourly.cancel()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await forgetting.erase_channel(self.bot.services, str(channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await forgetting.erase_channel(self.bot.services, str(event.thread_id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await forgetting.note_membership(self.bot.services, guild.id, False, _now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await forgetting.note_membership(self.bot.services, guild.id, True, _now())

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
            await forgetting.sweep(self.bot.services, _now(), self._is_member)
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
            for channel, server in (await forgetting.known_channels(self.bot.services)).items()
            if (guild := self.bot.get_guild(server))
            and not guild.unavailable
            and not guild.get_channel_or_thread(int(channel))
        ]
        for channel in random.sample(missing, min(len(missing), _CHANNELS_ASKED_AN_HOUR)):
            try:
                await self.bot.fetch_channel(int(channel))
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_CHANNEL:
                    await forgetting.erase_channel(self.bot.services, channel)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
