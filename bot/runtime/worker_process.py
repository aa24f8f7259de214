"""A second Python process that runs one job at a time, within limits on time and memory."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

from bot.config import MEGABYTE, Settings

T = TypeVar("T")

_IDLE_SECONDS = 300
# NumPy and Typst would start a thread for each core, and each takes from the limit on memory.
_FEW_THREADS = {"OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "2"}


class WorkerProcess:
    """A worker at the end of two pipes, which close when either side dies, so the other can tell.

    A process pool holds both ends open, and waits for ever if a worker dies while it is replying.
    """

    def __init__(self, settings: Settings) -> None:
        self._seconds = settings.read_seconds
        start = f"from {__name__} import serve; serve({self._seconds}, {settings.worker_memory_mb})"
        path = os.pathsep.join(sys.path)
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a parser's warnings can quote the file
            env=os.environ | _FEW_THREADS | {"PYTHONPATH": path, "DISCORD_TOKEN": ""},
        )
        self._jobs = cast(IO[bytes], self._child.stdin)
        self._replies = cast(IO[bytes], self._child.stdout)

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        try:
            result, error = await asyncio.to_thread(self._ask, job, arguments)
        except asyncio.CancelledError:
            self._child.kill()  # which also frees the thread that waits for it
            raise
        if error:
            raise error
        return cast(T, result)

    def end(self) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in (self._jobs, self._replies):
            with suppress(OSError):
                pipe.close()

    def _ask(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            self._child.kill()

        timer = threading.Timer(min(self._seconds, threading.TIMEOUT_MAX), give_up)
        timer.start()
        try:
            pickle.dump(pickle.dumps((job, arguments)), self._jobs)
            self._jobs.flush()
            return pickle.load(self._replies)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self.end()
            raise (TimeoutError if is_late.is_set() else ChildProcessError) from None
        finally:
            timer.cancel()


def serve(seconds: float, memory_mb: int) -> None:
    """The worker's side. It ends, with EOFError or a broken pipe, when the bot does."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a stray print cannot garble a reply
    _limit_worker(memory_mb)
    while True:
        _die_after(_IDLE_SECONDS)
        request = pickle.load(sys.stdin.buffer)
        _die_after(seconds + 1)  # the bot keeps the time limit, unless it has been killed
        replies.write(_reply_to(request))
        replies.flush()


def _reply_to(request: bytes) -> bytes:
    try:
        job, arguments = pickle.loads(request)
        return pickle.dumps((job(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error.with_traceback(None)))


def _die_after(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _limit_worker(memory_mb: int) -> None:
    # Ctrl+C and systemd signal every process. The bot ends this one, once its job is done.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (memory_mb * MEGABYTE,) * 2)
        os.nice(10)  # replies come first
