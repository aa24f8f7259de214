"""A pretrained model's files: fetched once from the model hub, or found in the host's folder."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.config import MEGABYTE, Settings
from bot.errors import UserError

# In a process of its own, which a shutdown can stop. A file gets its name only when it is whole.
_FETCH = """import sys, huggingface_hub as hub
name, revision, folder, endpoint, *files = sys.argv[1:]
hub.get_session().head(endpoint, timeout=10)  # offline, the next call would retry for a long time
for file in files:
    hub.hf_hub_download(
        name, file, revision=revision, local_dir=folder, endpoint=endpoint, token=False)"""


@dataclass(frozen=True)
class HubModel:
    role: str  # "listener" has the setting `listener_folder`
    name: str
    revision: str
    files: tuple[str, ...]
    folder: Path

    def is_here(self) -> bool:
        return all((self.folder / name).exists() for name in self.files)


async def fetch(model: HubModel, settings: Settings, progress: Callable[[str], None]) -> None:
    """Does nothing if the files are there already."""
    if await asyncio.to_thread(model.is_here):
        return
    arguments = [model.name, model.revision, str(model.folder), settings.model_hub, *model.files]
    fetching = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", _FETCH, *arguments),
        stderr=subprocess.DEVNULL,
        env=os.environ | {"DISCORD_TOKEN": "", "HF_HUB_DISABLE_TELEMETRY": "1"},
    )
    try:
        while fetching.returncode is None:
            size = await asyncio.to_thread(_size_of, model.folder)
            progress(f"Downloading the {model.role}, this once… {size // MEGABYTE} MB so far")
            with suppress(TimeoutError):
                await asyncio.wait_for(fetching.wait(), 0.5)
    finally:
        if fetching.returncode is None:
            fetching.kill()
    if fetching.returncode:
        raise UserError(
            f"Could not download {model.name} from the model hub. The bot's computer may be "
            f"offline or out of disk. Its host can also put the files in `{model.role}_folder`."
        )


def _size_of(folder: Path) -> int:
    with suppress(OSError):  # a file may be renamed meanwhile
        return sum(path.stat().st_size for path in folder.rglob("*"))
    return 0
