"""A time limit that follows the bot's own clock."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.clock import Clock


@asynccontextmanager
async def within(clock: Clock, seconds: float) -> AsyncIterator[None]:
    """Raises TimeoutError if the block takes longer."""
    async with asyncio.timeout(None) as limit:
        alarm = clock.call_at(clock.now() + seconds, lambda: limit.reschedule(0))
        try:
            yield
        finally:
            alarm.cancel()
