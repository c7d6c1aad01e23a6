"""Jobs that nobody will ask for again. If the database fails, they wait for it, in order."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.core.job import Job
from bot.runtime.engine import Engine

_Step = Callable[[Job], Awaitable[None]]


class RetryQueue:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._jobs: deque[tuple[_Step, str | None, str | None]] = deque()
        self._running = asyncio.Lock()

    async def submit(self, step: _Step, *, key: str | None = None, about: str | None = None) -> None:
        """Runs the job now if the database works, and otherwise when the outage ends."""
        self._jobs.append((step, key, about))
        with suppress(Exception):
            await self.run()

    async def run(self) -> None:
        """Raises if the database still fails."""
        async with self._running:
            while self._jobs:
                step, key, about = self._jobs[0]
                await self._engine.run_or_log(step, key=key, about=about)
                self._jobs.popleft()
