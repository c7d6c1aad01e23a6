"""Slow searches, in processes of their own so that no table feels them."""

import asyncio
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from typing import Protocol, TypeVar

T = TypeVar("T")
_WORKERS = 2


class Searcher(Protocol):
    async def run(self, search: Callable[[], T]) -> T: ...

    def close(self) -> None: ...


class SearchPool:
    """Its processes start with the first search."""

    def __init__(self) -> None:
        self._pool: Executor | None = None

    async def run(self, search: Callable[[], T]) -> T:
        self._pool = self._pool or _new_pool()
        try:
            return await asyncio.wrap_future(self._pool.submit(search))
        except BrokenExecutor:
            self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


class SearchInPlace:
    """For scripts and tests, whose clock stands still while a search runs."""

    async def run(self, search: Callable[[], T]) -> T:
        return search()

    def close(self) -> None:
        pass


def _new_pool() -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A forked process would share the database's lock, and hold it after the bot was killed.
    return ProcessPoolExecutor(_WORKERS, get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to the bot, and ends when the bot does, however that is."""
    import os
    from multiprocessing import parent_process
    from threading import Thread

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
