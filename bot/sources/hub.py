"""A pretrained model's files: fetched once from the model hub, or found in the host's folder."""

import asyncio
import json
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.config import MEGABYTE, Settings
from bot.errors import UserError, shorten

log = logging.getLogger(__name__)
_NOT_PASSED = re.compile(r"TOKEN|^H(F|UGGINGFACE)_.*CACHE")
_PROGRAM = Path(__file__).with_name("hub_process.py")


@dataclass(frozen=True)
class HubModel:
    role: str  # "listener" has the setting `listener_folder`
    name: str
    revision: str
    files: Mapping[str, str]  # each with its SHA-256, or with "" if that is not known
    folder: Path

    def is_here(self) -> bool:
        return all((self.folder / name).exists() for name in self.files)


async def fetch(model: HubModel, settings: Settings, progress: Callable[[str], None]) -> None:
    """Does nothing if the files are there already."""
    if await asyncio.to_thread(model.is_here):
        return
    request = [model.name, model.revision, model.files, str(model.folder), settings.model_hub]
    # Without the host's tokens, and without the hub's own folders, which may not be writable.
    inherited = {name: value for name, value in os.environ.items() if not _NOT_PASSED.search(name)}
    fetching = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", _PROGRAM, json.dumps(request)),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=inherited | {"HF_HUB_DISABLE_TELEMETRY": "1"},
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
            await fetching.wait()
            await asyncio.to_thread(shutil.rmtree, model.folder / ".cache", ignore_errors=True)
    if fetching.returncode:
        cause = shorten((await fetching.communicate())[0].decode(errors="replace").strip(), 300)
        log.warning("Could not download %s: %s", model.name, cause or "its process was stopped")
        raise UserError(
            f"Could not download {model.name} from the model hub ({cause.partition(' ')[0]}). The "
            "bot's computer may be offline or out of disk. Its host can also put the files in "
            f"`{model.role}_folder`."
        )


def _size_of(folder: Path) -> int:
    with suppress(OSError):  # a file may be renamed meanwhile
        return sum(path.stat().st_size for path in folder.rglob("*"))
    return 0
