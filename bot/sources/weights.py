"""A transformer's files: fetched once from the model hub, or found in the host's folder."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.config import MEGABYTE, Settings
from bot.errors import UserError

FILES = ("config.json", "tokenizer.json", "model.safetensors")
# In a process of its own, which a shutdown can stop. A file gets its name only when it is whole.
_FETCH = """import sys, huggingface_hub as hub
name, folder, endpoint, *files = sys.argv[1:]
hub.get_session().head(endpoint, timeout=10)  # offline, the next call would retry for a long time
for file in files:
    hub.hf_hub_download(name, file, local_dir=folder, endpoint=endpoint)"""


def has_weights(settings: Settings) -> bool:
    return all((settings.transformer_path / name).exists() for name in FILES)


async def fetch_weights(settings: Settings, progress: Callable[[str], None]) -> None:
    folder = settings.transformer_path
    fetching = await asyncio.create_subprocess_exec(
        *(
            sys.executable,
            "-P",
            "-c",
            _FETCH,
            settings.transformer,
            folder,
            settings.model_hub,
            *FILES,
        ),
        stderr=subprocess.DEVNULL,
        env=os.environ | {"DISCORD_TOKEN": "", "HF_HUB_DISABLE_TELEMETRY": "1"},
    )
    try:
        while fetching.returncode is None:
            size = await asyncio.to_thread(_size_of, folder)
            progress(f"Downloading the transformer, this once… {size // MEGABYTE} MB so far")
            with suppress(TimeoutError):
                await asyncio.wait_for(fetching.wait(), 0.5)
    finally:
        if fetching.returncode is None:
            fetching.kill()
    if fetching.returncode:
        raise UserError(
            f"Could not download {settings.transformer} from the model hub. The bot's computer may "
            "be offline or out of disk. Its host can also put the files in `transformer_folder`."
        )


def _size_of(folder: Path) -> int:
    with suppress(OSError):  # a file may be renamed meanwhile
        return sum(path.stat().st_size for path in folder.rglob("*"))
    return 0
