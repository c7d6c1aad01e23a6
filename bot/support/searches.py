"""Runs slow searches, such as dealing a winnable Wrummy game, in other processes so that no table waits.

People take turns: each person has one search running or first in line at a time, and the rest of theirs wait
behind it. A search that nobody wants any more is stopped, even while it runs.
"""

import _thread
import asyncio
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any, Protocol
from weakref import WeakValueDictionary

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

IDLE_SECONDS = 120
_PROCESSES = 2


@dataclass(frozen=True)
class Search[T]:
    function: Callable[[], T]  # It must pickle.
    subject: str  # What the search is for. A newer search with the same subject cancels this one.
    person: str  # Who waits for the answer.


class Searcher(Protocol):
    in_background: bool  # Whether the bot carries on while a search runs.

    async def run[T](self, search: Search[T]) -> T:
        """What the search found. If the search is cancelled, so is the task that called this."""

    async def cancel(self, subject: str) -> None: ...

    def close(self) -> None: ...


class SearchPool:
    """Starts processes as searches need them, and ends them when there has been no search for a while."""

    in_background = True

    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._idle_timer: asyncio.TimerHandle | None = None
        self._free: list[_Process] = []
        self._busy: set[_Process] = set()
        self._vacancies = asyncio.Semaphore(_PROCESSES)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # By person.
        self._callers: dict[str, asyncio.Task[Any] | None] = {}  # By subject.

    async def run[T](self, search: Search[T]) -> T:
        await self.cancel(search.subject)
        caller = self._callers[search.subject] = asyncio.current_task()
        try:
            async with self._turns.setdefault(search.person, asyncio.Lock()), self._vacancies:
                return await self._run_in_process(search)
        finally:
            if self._callers.get(search.subject) is caller:
                del self._callers[search.subject]

    async def cancel(self, subject: str) -> None:
        if caller := self._callers.pop(subject, None):
            caller.cancel()

    def close(self) -> None:
        self._stop_idle_timer()
        for process in (*self._free, *self._busy):
            process.close()
        self._free.clear()

    async def _run_in_process[T](self, search: Search[T]) -> T:
        self._stop_idle_timer()
        process = self._free.pop() if self._free else _Process()
        self._busy.add(process)
        try:
            return await process.run(search.function)
        finally:
            self._busy.remove(process)
            if not process.closed:
                self._free.append(process)
            if not self._busy:
                self._idle_timer = asyncio.get_running_loop().call_later(self._idle_seconds, self.close)

    def _stop_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()


class SearchInPlace:
    """For scripts and tests, whose clock stands still while a search runs."""

    in_background = False

    async def run[T](self, search: Search[T]) -> T:
        return search.function()

    async def cancel(self, subject: str) -> None:
        pass

    def close(self) -> None:
        pass


class _Process:
    """One search process, and a pipe to it that carries the numbers of cancelled searches.

    The process ends, even in mid-search, when the pipe is closed: by `close`, or by the bot's death.
    """

    def __init__(self) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # A forked process would share the database's lock, and hold it after the bot was killed.
        context = get_context("spawn")
        their_end, self._pipe = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(1, context, _Child.begin, (their_end,))
        self._numbers = count(1)

    @property
    def closed(self) -> bool:
        return self._pipe.closed

    async def run[T](self, function: Callable[[], T]) -> T:
        number = next(self._numbers)
        try:
            return await asyncio.wrap_future(self._executor.submit(_Child.search, number, function))
        except asyncio.CancelledError:
            with suppress(OSError):
                self._pipe.send(number)
            raise
        except BrokenExecutor:
            self.close()
            raise

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
        self._pipe.close()


class _Cancelled(BaseException):
    """Unwinds a search. The process lives on, so that the next search finds the dictionary loaded."""


class _Child:
    """What runs inside a search process."""

    running = 0  # The number of the search under way, if there is one.
    cancelled = 0  # No search up to this number is wanted.

    @classmethod
    def begin(cls, pipe: Connection) -> None:
        signal.signal(signal.SIGINT, cls._stop_if_cancelled)  # So a real Ctrl-C is left to the bot.
        _thread.start_new_thread(cls._listen, (pipe,))

    @classmethod
    def search[T](cls, number: int, function: Callable[[], T]) -> T:
        try:
            cls.running = number
            cls._stop_if_cancelled()
            return function()
        finally:
            cls.running = 0

    @classmethod
    def _listen(cls, pipe: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                cls.cancelled = pipe.recv()
                _thread.interrupt_main()
        os._exit(0)

    @classmethod
    def _stop_if_cancelled(cls, *_signal: object) -> None:
        if 0 < cls.running <= cls.cancelled:
            cls.running = 0
            raise _Cancelled
