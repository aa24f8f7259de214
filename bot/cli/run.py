"""prattle run"""

import asyncio
import gc
import logging
import os
import re
import signal
import sys
import time
import traceback
from contextlib import suppress
from typing import Any

import click

from bot.cli.health import BEAT_SECONDS, heartbeat_path
from bot.config import Settings, load_settings
from bot.errors import UserError

_REFUSED = "Discord refused DISCORD_TOKEN. Copy it again, or reset it."
_AUTHENTICATION_FAILED = 4004
_REACH_SECONDS, _PAUSE_SECONDS, _FOR_EVER_SECONDS = 30, 120, 10**8


class TokenError(UserError):
    """Trying again cannot help."""


class _DiscreetFormatter(logging.Formatter):
    """Libraries log exceptions too, and an exception's message can quote a user."""

    def formatException(self, ei: Any) -> str:
        _, error, place = ei
        return "".join(traceback.format_tb(place)) + type(error).__qualname__


@click.command()
@click.option("--supervised", is_flag=True, help="After a failure, wait before exiting.")
def run(supervised: bool) -> None:
    """Connect to Discord, with the token in DISCORD_TOKEN."""
    try:
        _run()
    except Exception as error:
        if supervised:
            # Whatever restarts it must not log in again and again: Discord would reset the token.
            is_hopeless = isinstance(error, TokenError)
            cause = error if isinstance(error, UserError) else type(error).__name__
            signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
            click.echo(f"prattle: {cause} Waiting, so as not to restart too soon.", err=True)
            time.sleep(_FOR_EVER_SECONDS if is_hopeless else _PAUSE_SECONDS)
        raise


def _run() -> None:
    settings = load_settings()
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'")
    if not token:
        raise TokenError(
            "DISCORD_TOKEN is not set. Set it to your bot's token, or try `prattle demo`."
        )
    if not (token.isascii() and token.isprintable()):
        raise TokenError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    handler = logging.StreamHandler()
    handler.setFormatter(_DiscreetFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler], level=settings.log_level)
    # discord.py's own chatter would come before a start-up error, which should be one line.
    logging.getLogger("discord").setLevel(max(logging.WARNING, logging.root.level))
    asyncio.run(_serve(settings, token))


async def _serve(settings: Settings, token: str) -> None:
    import aiohttp
    import discord
    import yarl

    from bot.app import create_bot

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    defaults = Settings()
    if settings.discord_api != defaults.discord_api:
        discord.http.Route.BASE = settings.discord_api.rstrip("/")
    if settings.discord_gateway != defaults.discord_gateway:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway)
    bot, stopping, heartbeat = create_bot(settings), asyncio.Event(), heartbeat_path(settings)
    for stop in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(stop, stopping.set)

    async def connect() -> None:
        await bot.open_services()  # a bad database should not cost a login
        await _reach_gateway(settings, bot.http.proxy)
        await bot.login(token)
        if bot.application and bot.application.bot_public:
            logging.warning(
                "Anyone can add this bot to a server. Turn off Public Bot to stop that."
            )
        gc.freeze()  # so that collections skip all that was imported, and stay short
        await bot.connect()

    async def beat() -> None:
        while not stopping.is_set():
            is_up = bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
            with suppress(OSError):
                await asyncio.to_thread(heartbeat.touch if is_up else heartbeat.unlink)
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), BEAT_SECONDS)

    async with bot:
        tasks = [asyncio.create_task(connect()), asyncio.create_task(beat())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await done.pop()
            await bot.finish_serving()
        except discord.LoginFailure:
            raise TokenError(_REFUSED) from None
        except aiohttp.ClientSSLError:
            raise UserError(
                "This computer does not trust Discord's certificate. Check its clock. If a "
                "school's filter is in between, add the filter's certificate to the system's own."
            ) from None
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
                raise TokenError(_REFUSED) from None
            # A proxy's address may hold its password.
            cause = re.sub(r"//[^/@\s]*@", "//", str(error))[:300] or "it did not answer."
            raise UserError(f"Cannot connect to Discord: {cause}") from None
        finally:
            for task in tasks:
                task.cancel()
            with suppress(OSError):
                heartbeat.unlink()
    logging.getLogger(__name__).info("Stopped")


async def _reach_gateway(settings: Settings, proxy: str | None) -> None:
    """discord.py would try a blocked gateway for ever. Only knocking on it costs no login."""
    import aiohttp

    async with asyncio.timeout(_REACH_SECONDS), aiohttp.ClientSession() as session:
        socket = await session.ws_connect(settings.discord_gateway, params={"v": 10}, proxy=proxy)
        await socket.close()
