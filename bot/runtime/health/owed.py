"""Jobs that nobody will ask for again. If the database fails, they wait for it, in order."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.core.job import Job
from bot.runtime.engine import AlreadySeen, Engine
from bot.runtime.health.outages import Outages


class Owed:
    def __init__(self, engine: Engine, outages: Outages) -> None:
        self._engine = engine
        self._outages = outages
        self._jobs: deque[Callable[[], Awaitable[None]]] = deque()
        self._running = asyncio.Lock()

    async def insist(self, step: Callable[[Job], Awaitable[None]], *, key: str | None = None) -> None:
        self._jobs.append(partial(self._engine.run, step, key=key))
        try:
            await self.run()
        except Exception as error:
            self._outages.failed(error)

    async def run(self) -> None:
        """Raises if the database still fails."""
        async with self._running:
            while self._jobs:
                with self._outages.containing_faults(), suppress(AlreadySeen):
                    await self._jobs[0]()
                self._jobs.popleft()
