"""A real `prattle run` process, connected to the stand-in."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from bot.config import load_settings
from tests.wire.exchange import PATIENCE_SECONDS
from tests.wire.standin import TOKEN

PRATTLE = [sys.executable, "-m", "bot"]
REPOSITORY = Path(__file__).parents[2]


async def eventually(condition, every=0.01):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (value := condition()):
            await asyncio.sleep(every)
    return value


def environment(discord, folder):
    """Everything points at the stand-in, and only the host's listener gets through."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PRATTLE_") and not name.lower().endswith("_proxy")
    }
    return inherited | {
        "DISCORD_TOKEN": TOKEN,
        "PRATTLE_DISCORD_API": f"{discord.url}/api",
        "PRATTLE_DISCORD_GATEWAY": discord.gateway_url,
        "PRATTLE_MIRROR": f"{discord.url}/books/{{id}}",
        "PRATTLE_MODEL_HUB": discord.url,
        "PRATTLE_DATA_FOLDER": str(folder),
        "PRATTLE_LISTENER_FOLDER": str(load_settings().listener_path),
        "PYTHONPATH": str(REPOSITORY),
    }


def prattle_after(code):
    """The command line of a bot that runs this code first."""
    return [sys.executable, "-c", f"{code}\nimport bot.__main__", "run"]


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class BotProcess:
    """`async with` starts it and waits until it has connected. Leaving kills what is left of it."""

    def __init__(self, discord, folder, command=(*PRATTLE, "run"), env=None):
        self.discord, self.folder, self.command = discord, Path(folder), command
        self.env = environment(discord, folder) | (env or {})
        self.database = self.folder / "prattle.db"

    async def __aenter__(self):
        self.launch()
        try:
            await eventually(lambda: self.discord.connected.is_set() or self.has_exited)
            if self.has_exited:
                raise RuntimeError(f"The bot did not start:\n{self.log}")
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def kill(self):
        if not self.has_exited:
            children = self.children()
            await self.stop(signal.SIGKILL)
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()

    def launch(self):
        """Start it without waiting for it to connect."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self.discord.connected.clear()
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".log", delete=False) as log:
            self._log_path = Path(log.name)
            self.process = psutil.Popen(
                self.command,
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.exit_code()

    async def exit_code(self):
        await eventually(lambda: self.has_exited)
        return self.process.returncode

    def children(self):
        return self.process.children(recursive=True)

    async def worker(self):
        """The process that reads files, once there is one. Only it lowers its own priority."""

        def find():
            with suppress(psutil.NoSuchProcess):
                return [each for each in self.children() if each.nice() > self.process.nice()]

        return (await eventually(find, every=0.002))[0]

    async def terminal(self, *arguments):
        """Run another `prattle` command with this bot's settings."""
        return await asyncio.to_thread(
            subprocess.run,
            [*PRATTLE, *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )

    @property
    def has_exited(self):
        return self.process.poll() is not None

    @property
    def log(self):
        """Both of its output streams."""
        return self._log_path.read_text(encoding="utf-8")
