"""One clock for a world's harness and bots. The harness moves it, and makes it skip ahead when all are idle.

While any is busy it runs at the real rate, or slower if processes are queueing for the machine's cores. So a
loaded machine makes the run longer, and not the bots later. Each event loop goes by this clock, and with it
every wait and timeout of discord.py, aiohttp and asyncpg.
"""

import asyncio
import ctypes
import math
import os
import selectors
import time
from collections import Counter
from contextlib import suppress
from functools import wraps

MOST_WORKERS = 3
_SKIP_SECONDS = 0.25
_LONGEST_STEP_SECONDS = 0.05  # A harness that was away for longer had no core, and nor may its bots have had.
_CREEP = 0.01  # The clock's rate between the harness's steps, so that no two readings are the same.
_IDLE_SECONDS = 0.003
_DOZE_SECONDS = 0.1
_STALLED_IDLE_SECONDS = 0.015  # SQLite's wait for a lock goes by real time.


class _Slot(ctypes.Structure):
    _fields_ = (
        ("idle_at", ctypes.c_int),  # How many skips there had been when this worker last had nothing to do.
        ("port", ctypes.c_int),  # Where it listens for Slack.
        ("page_port", ctypes.c_int),
        ("on_discord", ctypes.c_bool),
    )


class Shared(ctypes.Structure):
    """The memory that the harness shares with its workers."""

    _fields_ = (
        ("origin", ctypes.c_double),  # The date at which `time` gave 0.
        ("moved", ctypes.c_double),  # The seconds that the harness has added, in steps and skips.
        ("skips", ctypes.c_int),
        ("stalled", ctypes.c_bool),  # The database is away, so waiting for it is not work.
        ("slots", _Slot * MOST_WORKERS),
    )

    def time(self):
        return _CREEP * time.monotonic() + self.moved


class SharedClock:
    runs = True

    def __init__(self, shared, fast_by=0):
        self._shared, self._fast_by = shared, fast_by

    def now(self):
        return self._shared.origin + self._shared.time() + self._fast_by

    def call_at(self, when, callback):
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback)


class _Selector(selectors.DefaultSelector):
    """Calls `idle` when nothing has happened for a moment. It then waits for up to `doze` seconds more."""

    def __init__(self, shared, idle, doze):
        super().__init__()
        self._shared, self._idle, self._doze = shared, idle, doze

    def select(self, timeout=None):
        skips = self._shared.skips
        quiet = _STALLED_IDLE_SECONDS if self._shared.stalled else _IDLE_SECONDS
        if timeout is not None and timeout < quiet:
            return super().select(timeout)
        if events := super().select(quiet):
            return events
        self._idle(skips)
        return super().select(min(self._doze, (timeout or math.inf) - quiet))


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self, shared, doze=0):
        self.shared = shared
        super().__init__(_Selector(shared, self.idle, doze))

    def time(self):
        return self.shared.time()


class HarnessLoop(_Loop):
    def __init__(self, shared):
        super().__init__(shared)
        self.watched = {}  # By the slot of each worker that is alive, the pipe that wakes it at a skip.
        self._stepped_at = time.monotonic()
        self._rate, self._rated_at = 1, 0

    def idle(self, skips):
        if all(self.shared.slots[slot].idle_at == skips for slot in self.watched):
            self.shared.moved += _SKIP_SECONDS
            self.shared.skips += 1
            for pipe in self.watched.values():
                with suppress(BrokenPipeError):
                    pipe.send_bytes(b"")

    def _run_once(self):
        before, self._stepped_at = self._stepped_at, time.monotonic()
        if self._stepped_at > self._rated_at + 1:
            cores = os.cpu_count()
            self._rate, self._rated_at = cores / max(cores, os.getloadavg()[0]), self._stepped_at
        self.shared.moved += self._rate * min(self._stepped_at - before, _LONGEST_STEP_SECONDS)
        super()._run_once()


class WorkerLoop(_Loop):
    def __init__(self, shared, slot, pipe):
        super().__init__(shared, _DOZE_SECONDS)
        self.add_reader(pipe, self._wake, pipe)
        self._slot = slot
        self._threads = set()
        self._busy = Counter()  # How many queries and searches are under way.

    def idle(self, skips):
        querying = self._busy["query"] and not self.shared.stalled
        if not (self._threads or self._busy["search"] or querying):
            self.shared.slots[self._slot].idle_at = skips

    def _wake(self, pipe):
        try:
            pipe.recv_bytes()
        except EOFError:  # The harness has died, and nobody else would end this process.
            os._exit(1)

    def run_in_executor(self, *args):
        self._threads.add(running := super().run_in_executor(*args))
        running.add_done_callback(self._threads.discard)
        return running

    def counting(self, kind, work):
        """The clock does not skip while `work` runs."""

        @wraps(work)
        async def counted(*args, **kwargs):
            self._busy[kind] += 1
            try:
                return await work(*args, **kwargs)
            finally:
                self._busy[kind] -= 1

        return counted
