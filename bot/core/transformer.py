"""Asking the transformer. It is downloaded once, and stays loaded in a process of its own."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.config import Settings
from bot.core import Caller
from bot.sources.hub import HubModel, fetch
from bot.transformer.worker import FILES

T = TypeVar("T")


async def with_transformer(caller: Caller, job: Callable[..., T], *arguments: Any) -> T:
    """Run job(the model's folder, *arguments)."""
    settings, workers = caller.services.settings, caller.services.workers
    caller.progress("Waiting for the transformer…")
    async with workers.turn("transformer", caller.user):
        async with workers.turn("weights"):
            await fetch(transformer_files(settings), settings, caller.progress)
        return await workers.resident(job, settings.transformer_path, *arguments)


def transformer_files(settings: Settings) -> HubModel:
    return HubModel("transformer", settings.transformer, "main", FILES, settings.transformer_path)
