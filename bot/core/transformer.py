"""Asking the transformer. It is downloaded once, and stays loaded in a process of its own."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.config import Settings
from bot.core import Caller
from bot.sources.hub import HubModel, fetch

T = TypeVar("T")
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"  # of the default model
FILES = {
    "config.json": "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
    "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    "model.safetensors": "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
}


async def with_transformer(caller: Caller, job: Callable[..., T], *arguments: Any) -> T:
    """Run job(the model's folder, *arguments)."""
    settings, workers = caller.services.settings, caller.services.workers
    caller.progress("Waiting for the transformer…")
    async with workers.turn("transformer", caller.user):
        async with workers.turn("weights"):
            await fetch(transformer_files(settings), settings, caller.progress)
        return await workers.resident(job, settings.transformer_path, *arguments)


def transformer_files(settings: Settings) -> HubModel:
    is_ours = settings.transformer == Settings().transformer
    revision, files = (REVISION, FILES) if is_ours else ("main", dict.fromkeys(FILES, ""))
    return HubModel("transformer", settings.transformer, revision, files, settings.transformer_path)
