"""Slow searches, in processes of their own so that no table feels them."""

import asyncio
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
IDLE_SECONDS = 120
_WORKERS = 2
_LOWEST_PRIORITY = 19


@dataclass(frozen=True)
class Unhurried(Generic[T]):
    """A search that nobody is waiting for."""

    search: Callable[[], T]

    def __call__(self) -> T:
        return self.search()


class Searcher(Protocol):
    apart: bool  # Whether the bot carries on while a search runs.

    async def run(self, search: Callable[[], T]) -> T: ...

    def close(self) -> None: ...


class SearchPool:
    """Its processes start with the first search, and end when there has been none for a while.

    Unhurried searches take turns, each in a process of its own, since a priority cannot be raised again.
    """

    apart = True

    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._processes: _Processes | None = None
        self._running = 0
        self._idle: asyncio.TimerHandle | None = None
        self._unhurried = asyncio.Lock()

    async def run(self, search: Callable[[], T]) -> T:
        if isinstance(search, Unhurried):
            async with self._unhurried:
                with closing(_Processes(1, _LOWEST_PRIORITY)) as own:
                    found: T = await own.run(search)
                    return found
        self._stay()
        processes = self._processes = self._processes or _Processes(_WORKERS)
        self._running += 1
        try:
            return await processes.run(search)
        except BrokenExecutor:
            if self._processes is processes:  # Another search may have replaced them already.
                self.close()
            raise
        finally:
            self._running -= 1
            if not self._running:
                self._idle = asyncio.get_running_loop().call_later(self._idle_seconds, self.close)

    def close(self) -> None:
        self._stay()
        if self._processes:
            self._processes.close()
        self._processes = None

    def _stay(self) -> None:
        if self._idle:
            self._idle.cancel()


class SearchInPlace:
    """For scripts and tests, whose clock stands still while a search runs."""

    apart = False

    async def run(self, search: Callable[[], T]) -> T:
        return search()

    def close(self) -> None:
        pass


class _Processes:
    """They end, even in mid-search, when their lifeline is closed: by `close`, or by the bot's death."""

    def __init__(self, count: int, niceness: int = 0) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # A forked process would share the database's lock, and hold it after the bot was killed.
        context = get_context("spawn")
        theirs, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(count, context, _begin, (theirs, niceness))

    async def run(self, search: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._pool.submit(search))

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._lifeline.close()


def _begin(lifeline: "Connection", niceness: int) -> None:
    """A worker leaves Ctrl-C to the bot."""
    from threading import Thread

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
    if hasattr(os, "nice"):  # Windows has none.
        os.nice(niceness)
