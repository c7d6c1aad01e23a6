"""Builds the core from the settings."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from typing import Literal

from adapters.game_list import all_games
from adapters.garbage import collect_often
from adapters.settings import Settings
from adapters.status import own_status
from adapters.web.site import SITE
from bot.chat.platform import Platform
from bot.parlor import Parlor
from bot.storage.sql import leftovers
from bot.storage.sql.database import explained, open_database
from bot.storage.sql.lease import file_lease, server_lease
from bot.storage.sql.location import sqlite_file
from bot.support.clock import Clock, sleep
from bot.support.searches import SearchInPlace, SearchPool
from bot.support.seeds import secret_seed

CHECK_SECONDS = 1
WARM_UP_SECONDS = 1


@asynccontextmanager
async def open_parlor(
    settings: Settings,
    platform: Platform,
    clock: Clock,
    new_seed: Callable[[], int] = secret_seed,
    *,
    sharing: Literal["refuse", "stand by", "together"] = "refuse",
    warms_up: bool = False,
) -> AsyncIterator[Parlor]:
    """`sharing` is what a second worker for the platform does on PostgreSQL. On SQLite it always refuses.

    With `warms_up`, and on a real clock, Pillow is loaded before any table waits for it.
    """
    url, name, lexicon = settings.database.url, platform.capabilities.name, settings.words.lexicon()
    path, status = sqlite_file(url), own_status(name)
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(url))
        with explained(url):
            if path:
                stack.enter_context(file_lease(path, name))
                await stack.enter_async_context(leftovers.clearing(path, clock))
            elif sharing != "together":
                lease = server_lease(database, name, clock, stand_by=sharing == "stand by")
                with status.waiting_its_turn():
                    await stack.enter_async_context(lease)
        searcher = SearchPool() if clock.runs else SearchInPlace()
        parlor = Parlor(database, all_games(settings), lexicon, platform, clock, new_seed, searcher)
        parlor.engine.workers.together = sharing == "together" and not path
        stack.push_async_callback(parlor.close)
        if site := SITE.get():
            await stack.enter_async_context(site.serving(parlor, together=sharing == "together"))
        if clock.runs and not path:
            stack.callback(asyncio.create_task(_keep_checking_workers(parlor)).cancel)
        if warms_up and searcher.in_background:
            stack.callback(asyncio.create_task(_load_drawing(clock)).cancel)
        if clock.runs:
            stack.callback(asyncio.create_task(collect_often()).cancel)
        with status.serving(parlor):
            yield parlor


async def _load_drawing(clock: Clock) -> None:
    """In a thread, which takes turns with the tables, and late enough not to slow the login."""
    await sleep(clock, WARM_UP_SECONDS)
    await asyncio.to_thread(import_module, "bot.art.drawing")


async def _keep_checking_workers(parlor: Parlor) -> None:
    while True:
        await sleep(parlor.clock, CHECK_SECONDS)
        await parlor.check_workers()
