"""Where slow work runs, so that the event loop never does it."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.config import Settings
from bot.errors import UserError
from bot.runtime.worker_process import WorkerProcess

T = TypeVar("T")


class Workers:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # A thread waits for the GIL after each SQL statement. By default each wait can be 5 ms.
        sys.setswitchinterval(0.0002)
        # Few threads, since each busy one makes the event loop wait longer for the GIL.
        self._quick = ThreadPoolExecutor(1, "quick")
        self._slow = ThreadPoolExecutor(2, "slow")
        self._listening = ThreadPoolExecutor(2, "listening")
        self._free_places = asyncio.Semaphore(settings.workers)
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._readers: list[WorkerProcess] = []
        self._residents: list[WorkerProcess] = []

    def turn(self, *queue: object) -> asyncio.Lock:
        """Whoever names the same queue goes one at a time."""
        return self._turns.setdefault(queue, asyncio.Lock())

    async def for_user(
        self, user: int | None, job: Callable[..., T], *arguments: Any, quick: bool = False
    ) -> T:
        """Users take turns, one job each, so that nobody can crowd out the rest.

        A quick job, of a few milliseconds, never queues behind a slow one.
        """
        return await self._in_turn(self._quick if quick else self._slow, user, job, *arguments)

    async def listening(self, user: int | None, job: Callable[..., T], *arguments: Any) -> T:
        """On threads of its own, since nearly every request waits for it."""
        return await self._in_turn(self._listening, user, job, *arguments)

    async def _in_turn(
        self, threads: ThreadPoolExecutor, user: int | None, job: Callable[..., T], *arguments: Any
    ) -> T:
        if user is None:  # the terminal serves nobody else
            return job(*arguments)
        async with self.turn(threads, user):
            return await asyncio.get_running_loop().run_in_executor(threads, job, *arguments)

    async def slow(self, job: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._slow, job, *arguments)

    async def once(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job in a process that then ends, which is the one sure way to free its memory."""
        async with self.turn("once"):
            process = await asyncio.to_thread(WorkerProcess, self._settings)
            try:
                return await self._within_limits(process, "Making", job, *arguments)
            finally:
                await asyncio.to_thread(process.end)

    async def isolated(self, job: Callable[..., T], *arguments: Any) -> T:
        """Read a file in another process, which is killed if it passes a limit."""
        async with self._free_places:
            return await self._in_one_of(self._readers, "Reading", job, *arguments)

    async def resident(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job in the one process that keeps a large model loaded, until it has been idle."""
        async with self.turn("resident"):
            return await self._in_one_of(self._residents, "Working out", job, *arguments)

    async def _in_one_of(
        self, idle: list[WorkerProcess], doing: str, job: Callable[..., T], *arguments: Any
    ) -> T:
        process = await self._healthy_process(idle)
        try:
            return await self._within_limits(process, doing, job, *arguments)
        finally:
            idle.append(process)  # if it has been ended, that is found later

    async def _within_limits(
        self, process: WorkerProcess, doing: str, job: Callable[..., T], *arguments: Any
    ) -> T:
        try:
            return await process.run(job, *arguments)
        except TimeoutError:
            cause = f"took more than the limit of {self._settings.read_seconds:g} seconds"
        except MemoryError:
            cause = f"needs more than the limit of {self._settings.worker_memory_mb:,} MB of memory"
        except ChildProcessError:
            cause = "stopped the worker that was doing it, which may have run out of memory"
        await asyncio.to_thread(process.end)
        raise UserError(f"{doing} this {cause}. Try again, or in smaller parts.")

    async def close(self) -> None:
        for process in self._readers + self._residents:
            await asyncio.to_thread(process.end)
        for threads in (self._quick, self._slow, self._listening):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _healthy_process(self, idle: list[WorkerProcess]) -> WorkerProcess:
        while idle:
            process = idle.pop()
            # If it died while idle, that is nobody's file's fault.
            with suppress(ChildProcessError, TimeoutError):
                await process.run(int)
                return process
        return await asyncio.to_thread(WorkerProcess, self._settings)
