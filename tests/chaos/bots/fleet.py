"""The bots' processes, and the supervisor that starts each again."""

import asyncio
import multiprocessing
import threading
import time
from contextlib import suppress
from pathlib import Path

from adapters.serving import NEEDS_A_PERSON
from tests.chaos.bots import worker

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.chaos.bots.warm"])
STOP_SECONDS = 10
_CLOCK_ERRORS = (0, 5, -10)  # In seconds, on the host of each new process.
_DOWN_SECONDS = [0, 0, 0, 0, 1, 2, 5] * 10 + [90]


class Fleet:
    def __init__(self, orders, shared, ledger, random):
        self.size = len(orders)
        self._orders, self._shared, self._ledger, self._random = orders, shared, ledger, random
        self._running = {}  # By slot: the process, and its exit status to come.
        self._started = set()  # The id of every process, which is also that of its process group.

    @property
    def ports(self):
        return [port for slot in self._running if (port := self._shared.slots[slot].port)]

    def port_of(self, slot):
        return self._shared.slots[slot].port

    def page_ports(self):
        return [port for slot in self._running if (port := self._shared.slots[slot].page_port)]

    @property
    def on_discord(self):
        return [slot for slot in self._running if self._shared.slots[slot].on_discord]

    async def supervise(self, slot):
        while True:
            status = await asyncio.shield(self._start(slot))
            if status == NEEDS_A_PERSON:
                self._ledger.breach("other", "A bot gave up, and asked for its operator.")
            await asyncio.sleep(15 if status > 0 else self._random.choice(_DOWN_SECONDS))

    async def kill(self, slot, after):
        """`after` is in real seconds, and a thread counts them, so it falls wherever the bot has got to."""
        if slot not in self._running:
            return
        process, ended = self._running[slot]
        threading.Timer(after, process.kill).start()
        if await asyncio.shield(ended) == -9:
            self._ledger.counts["kills"] += 1

    async def terminate(self, slot):
        """Call it for a bot that is serving: one that is still starting has no handler yet."""
        if slot not in self._running:
            return
        (process, ended), began = self._running[slot], time.monotonic()
        process.terminate()
        status, took = await asyncio.shield(ended), time.monotonic() - began
        self._ledger.stops.append(took)
        if status != 0 or took > STOP_SECONDS:
            self._ledger.breach("other", f"SIGTERM ended a bot in {took:.1f} s, with the status {status}.")

    def close(self):
        for process, _ in self._running.values():
            process.kill()
            process.join()

    def orphans(self):
        """The search processes that have outlived their bots, where Linux can tell."""
        found = []
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _parent, group = path.read_text().rpartition(")")[2].split()[:3]
                if state != "Z" and int(group) in self._started:
                    found.append(int(path.parent.name))
        return found

    def _start(self, slot):
        loop = asyncio.get_running_loop()
        own = self._shared.slots[slot]
        own.idle_at, own.port, own.page_port, own.on_discord = -1, 0, 0, False
        fast_by = self._random.choice(_CLOCK_ERRORS)
        self._ledger.counts["starts with a wrong clock"] += fast_by != 0
        their_end, pipe = FORKS.Pipe(duplex=False)
        process = FORKS.Process(
            target=worker.main, args=(self._orders[slot], self._shared, their_end, fast_by)
        )
        process.start()
        their_end.close()
        self._started.add(process.pid)
        self._running[slot] = process, (ended := loop.create_future())
        loop.watched[slot] = pipe

        def reap():
            loop.remove_reader(process.sentinel)
            process.join()
            loop.watched.pop(slot).close()
            del self._running[slot]
            ended.set_result(process.exitcode)

        loop.add_reader(process.sentinel, reap)
        return ended
