"""Runs every platform that has tokens, in one process."""

import asyncio
import logging
import os
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress

from adapters.config import Settings
from bot.clock import Clock, SystemClock
from bot.storage.lease import LeaseLost
from bot.storage.location import sqlite_file
from games.common import Refusal

log = logging.getLogger(__name__)

Platform = Callable[[Settings, Clock], Awaitable[None]]


def platforms(settings: Settings) -> list[Platform]:
    """Only a platform that is in use has its library imported."""
    found: list[Platform] = []
    if settings.discord.token:
        from adapters.discord.serve import serve as serve_discord

        found.append(serve_discord)
    return found


async def serve(settings: Settings, connections: list[Platform]) -> None:
    """Until told to stop, or until every platform has failed."""
    path = sqlite_file(settings.database.url)
    if path and "DYNO" in os.environ:
        raise Refusal(
            "This host wipes its disk every day, and would lose an SQLite file. Add a PostgreSQL database "
            "(heroku addons:create heroku-postgresql), which sets DATABASE_URL."
        )
    log.info("Games are kept in %s", path.resolve() if path else "PostgreSQL")
    running = {asyncio.ensure_future(_in_turn(connect, settings)) for connect in connections}

    def stop() -> None:
        for task in running:
            if not task.cancelling():  # A host may signal more than once.
                task.cancel()

    with suppress(NotImplementedError):  # Windows has no signal handlers, and Ctrl-C works there as it is.
        for signum in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(signum, stop)
    while running:
        finished, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
        for task in finished:
            if not task.cancelled() and (error := task.exception()):
                if not running:
                    raise error
                log.error("%s", error, exc_info=None if isinstance(error, Refusal) else error)


async def _in_turn(connect: Platform, settings: Settings) -> None:
    while True:
        try:
            return await connect(settings, SystemClock())
        except LeaseLost as lost:
            log.warning("%s", lost)
