"""The Discord client, as cogs see it."""

import asyncio
import logging
import sys
import traceback
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import discord
from cachebox import TTLCache
from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.core import Services
from bot.errors import UserError
from bot.store.sources import Place

log = logging.getLogger(__name__)

STORY_MINUTES = 15
_GRACE_SECONDS = 5  # Docker allows 10 after SIGTERM


class Client(commands.AutoShardedBot):
    services: Services
    seconds_between_edits = 2  # Discord allows about five in five seconds, in one channel

    def __init__(self, settings: Settings) -> None:
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count or None,
            "shard_ids": settings.shard_ids or None,
        }
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            # None is privileged. Without the content intent, only mentions and DMs have any text.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            proxy=_proxy_for(settings.discord_api),
            # As a user's app it would keep text for servers that it is not in, and then delete it.
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            **shards,
        )
        self.settings = settings
        self._serving: set[asyncio.Task[Any]] = set()
        self._is_stopping = False
        # Requests that wait for "It is a story". They are never written anywhere.
        self.held_stories = TTLCache[int, Any](1_000, 60 * STORY_MINUTES)
        # Members whose names were shown lately, by server and id. None if they have left.
        self.met = TTLCache[tuple[int, int], discord.Member | None](10_000, 60)

    @staticmethod
    def place_of(channel: Any, server: int | None) -> Place:
        parent = str(channel.parent_id) if isinstance(channel, discord.Thread) else None
        return Place(str(channel.id), server, parent)

    def start_serving(self) -> None:
        """Mark the current task as one that a shutdown should wait for."""
        if self._is_stopping:
            raise UserError("Prattle is restarting. Try again in a minute.")
        if task := asyncio.current_task():
            self._serving.add(task)
            task.add_done_callback(self._serving.discard)

    async def finish_serving(self) -> None:
        """Let replies under way end. Slow ones are cancelled, and get a moment to say so."""
        self._is_stopping = True
        for seconds in (_GRACE_SECONDS, 2):
            if self._serving:
                await asyncio.wait(self._serving, timeout=seconds)
            for task in self._serving:
                task.cancel()

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands."""

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_bug(error)


def _proxy_for(address: str) -> str | None:
    """From HTTPS_PROXY and NO_PROXY, or the system's own settings."""
    proxy = getproxies().get("https")
    if not proxy or proxy_bypass(urlsplit(address).hostname or ""):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def log_bug(error: BaseException) -> None:
    """An exception's message can quote a user, so only its type and its place are logged."""
    place = "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s at\n%s", type(error).__qualname__, place)
