"""The bot, put together."""

import hashlib
import json
import logging
import os
from contextlib import suppress
from functools import lru_cache

import discord
from discord import app_commands

from bot.chat import Audience, Visit, actions
from bot.chat.client import Client
from bot.chat.features import modules_in
from bot.chat.serving import serve
from bot.config import Settings
from bot.core import Said, Services, activity_path
from bot.errors import StorageError, UserError
from bot.safety.masking import mask_for
from bot.sources.library import Progress
from bot.store.records import read_note, write_note
from bot.ui.drawing import load_typst

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class Prattle(Client):
    _is_open = False

    async def open_services(self, progress: Progress | None = None) -> None:
        if not self._is_open:
            # SQLite would open it for reading without a word, and every /train would fail.
            for path in (self.settings.database_path, activity_path(self.settings.database_path)):
                if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
                    raise UserError(f"Cannot write to the database {path}. Check its permissions.")
            self.services = await Services.open(self.settings)
            self._is_open = True
            await self.services.workers.slow(mask_for, None)
            await self.services.workers.slow(load_typst)
            await self.services.listening.prepare(progress or _log_once)

    async def close_services(self) -> None:
        if self._is_open:
            self._is_open = False
            await self.services.close()

    async def setup_hook(self) -> None:
        await self.open_services()
        self.tree.error(self._on_command_error)
        for feature in modules_in("cogs").values():
            await self.load_extension(feature)
        await self._sync_if_changed()
        if self.application_id:
            invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
            log.info("Add Prattle to a server: %s", invite)

    async def close(self) -> None:
        await self.finish_serving()
        try:
            await super().close()
        finally:
            await self.close_services()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await actions.dispatch(interaction)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Only what discord.py raises before a command runs arrives here."""

        async def explain(visit: Visit) -> None:
            raise UserError("That command has changed. Reload Discord and type it again.")

        await serve(interaction, Audience.SENDER, explain, Said())

    async def _sync_if_changed(self) -> None:
        ours = sorted(self.tree.get_commands(), key=lambda command: command.name)
        described = json.dumps([command.to_dict(self.tree) for command in ours], sort_keys=True)
        digest = hashlib.sha256(described.encode()).hexdigest()
        note = f"commands of {self.application_id}"
        with suppress(StorageError):  # without its note, it sends them again
            if await read_note(self.services.activity.reader, note) == digest:
                theirs = await self.tree.fetch_commands()  # another program may have replaced them
                if {command.name for command in theirs} == {command.name for command in ours}:
                    return
        await self.tree.sync()
        with suppress(StorageError):
            async with self.services.activity.transaction() as connection:
                await write_note(connection, note, digest)
        log.info("Sent %d commands to Discord", len(ours))


@lru_cache(1)
def _log_once(status: str) -> None:
    log.info("%s", status)


def create_bot(settings: Settings) -> Prattle:
    """The bot, not yet connected. It opens its databases when it logs in."""
    return Prattle(settings)
