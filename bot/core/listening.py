"""Getting the listener ready, once, and doing without it until it is."""

import asyncio
import logging
import math
import time

from bot.config import Settings
from bot.errors import UserError
from bot.safety.listener import FILES, NAME, REVISION, Listener
from bot.sources.hub import HubModel, fetch
from bot.sources.library import Progress

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_TRIES = 60


class Listening:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.model = HubModel("listener", NAME, REVISION, FILES, settings.listener_path)
        self.listener: Listener | None = None
        self.trouble = ""
        self._failed_at = -math.inf
        self._preparing = asyncio.Lock()

    async def prepare(self, progress: Progress) -> None:
        """Download and load it, if need be. A failure is kept in `trouble`."""
        async with self._preparing:
            if self.listener or time.time() - self._failed_at < _SECONDS_BETWEEN_TRIES:
                return
            try:
                await fetch(self.model, self._settings, progress)
                self.listener = await asyncio.to_thread(self._load, progress)
            except UserError as error:
                self.trouble, self._failed_at = str(error), time.time()
                log.warning("/reply will make no jokes. %s", error)

    def required(self) -> Listener:
        if self.listener is None:
            raise UserError(
                "I make no jokes without my listener, the model that tells me when a message is "
                f"serious. Whoever hosts the bot must run: prattle listener. {self.trouble}"
            )
        return self.listener

    def _load(self, progress: Progress) -> Listener:
        try:
            return Listener(self.model.folder, progress)
        except Exception as error:  # its libraries raise no narrower kind
            raise UserError(
                f"The listener's files cannot be used ({type(error).__name__}). Delete "
                "the folder that `listener_folder` names, and they will be fetched again."
            ) from None
