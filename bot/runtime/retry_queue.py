"""Jobs that nobody will ask for again. If the database fails, they wait for it, in order."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.core.job import Job
from bot.runtime.engine import Engine

_Handler = Callable[[Job], Awaitable[None]]


class RetryQueue:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._jobs: deque[tuple[_Handler, str | None, str | None]] = deque()
        self._running = asyncio.Lock()

    async def submit(self, handler: _Handler, *, key: str | None = None, about: str | None = None) -> None:
        """Runs the job now if the database works, and otherwise when the outage ends."""
        self._jobs.append((handler, key, about))
        with suppress(Exception):
            await self.run()

    async def run(self) -> None:
        """Raises if the database still fails."""
        async with self._running:
            while self._jobs:
                handler, key, about = self._jobs[0]
                await self._engine.run_or_log(handler, key=key, about=about)
                self._jobs.popleft()
