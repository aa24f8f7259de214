"""The real bot on SimCord's simulated Discord, from start to Ctrl+C."""

import asyncio
import signal
import sys
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
import discord
import simcord

from bot.app import create_bot
from bot.cli.demo.page import Page
from bot.cli.demo.school import open_school
from bot.cli.terminal import show_progress
from bot.config import load_settings
from bot.errors import UserError

_REAL_CLOCK = time.monotonic  # taken before SimCord replaces it


async def serve(database: Path, port: int, browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = create_bot(load_settings(database=str(database), shard_count=1, shard_ids=[]))
    bot.seconds_between_edits = 0  # the page would wait for each
    try:
        await bot.open_services(show_progress)
        show_progress("")
        async with simcord.run(bot, settle_timeout=600) as env:
            _use_real_time()
            page = Page(env, await open_school(env), port)
            async with page:
                await _wait_on(page, browser)
    except (OSError, simcord.SetupError) as error:
        raise UserError(f"Cannot serve the demo: {error}") from None
    finally:
        await bot.close_services()


def _use_real_time() -> None:
    """SimCord's clock stands still while a command runs, so no time-out would ever come."""
    loop = vars(asyncio.get_running_loop())
    del loop["call_at"], loop["call_later"]  # uncovers asyncio's own methods
    loop["time"] = _REAL_CLOCK


async def _wait_on(page: Page, browser: bool) -> None:
    running = asyncio.create_task(page.show_progress())
    for stop in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
    click.secho(f"The class is open at {page.url}", bold=True)
    click.echo("Type / in the message box. Change person or channel at the top.")
    click.echo("Press Ctrl+C to stop.")
    if browser and sys.stdout.isatty():
        await asyncio.to_thread(webbrowser.open, page.url)
    with suppress(asyncio.CancelledError):
        await running
