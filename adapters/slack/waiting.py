"""Waits that go by the bot's clock."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.support.clock import Clock
from bot.support.tasks import Tasks

T = TypeVar("T")


def begun(tasks: Tasks, job: Coroutine[Any, Any, T]) -> asyncio.Future[T]:
    """Work that goes on even if nobody waits for it to the end, and stops when the bot does."""
    running = asyncio.ensure_future(job)

    async def follow() -> None:
        await running

    tasks.spawn(follow())
    return running


async def at_most(clock: Clock, seconds: float, *awaited: asyncio.Future[Any]) -> None:
    """Returns when any of them is done, or the time is up."""
    if any(future.done() for future in awaited):
        return
    rung = asyncio.get_running_loop().create_future()
    alarm = clock.call_at(clock.now() + seconds, rung.cancel)
    try:
        await asyncio.wait([rung, *awaited], return_when=asyncio.FIRST_COMPLETED)
    finally:
        alarm.cancel()
