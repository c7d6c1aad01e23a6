"""Runs every platform that has tokens, in one process."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from adapters.config import misspelt_variables
from adapters.descriptor import Serve
from adapters.platform_list import PLATFORMS
from adapters.proxy import proxy_address
from adapters.settings import Settings
from adapters.status import WATCHED, Status
from adapters.upkeep.hosting import check_disk, own_platforms
from adapters.upkeep.logs import start_logging
from adapters.web.address import page_address
from adapters.web.site import SITE, Site
from bot.storage.sql.database import explained, looking_at
from bot.storage.sql.lease import LeaseLost
from bot.storage.sql.location import address_of, sqlite_file
from bot.storage.sql.outage_reason import in_words
from bot.storage.sql.revisions import revision_of
from bot.support.clock import Clock, SystemClock, sleep
from games.common import Refusal
lazy from adapters.web import server

log = logging.getLogger(__name__)

NEEDS_A_PERSON = 78  # EX_CONFIG. Starting again would only repeat a login that was refused.
STOP_SECONDS = 7
RETRY_SECONDS = 60


class _Ended(Exception):
    """A platform's `serve` returned, though it should run until it is cancelled."""


def platforms(settings: Settings) -> dict[str, Serve]:
    """How to serve each platform that this process is set up for."""
    own = own_platforms(settings)
    return {platform.name: platform.serve for platform in PLATFORMS if platform.name in own}


async def serve(settings: Settings, connections: Mapping[str, Serve]) -> None:
    """Takes over the process, its log and its signals, until it is told to stop or every platform fails."""
    check_disk(settings)
    proxy = proxy_address()
    start_logging(settings)
    for warning in misspelt_variables():
        log.warning("%s", warning)
    await _say_where_games_are(settings.database.url)
    if proxy:
        log.info("Calls go through the proxy %s, unless NO_PROXY exempts them.", str(proxy.origin()))
    statuses = [Status(name) for name in connections]
    async with AsyncExitStack() as stack:
        if settings.monitor.port is not None:
            from adapters.upkeep.monitor import monitoring

            await stack.enter_async_context(monitoring(settings.monitor, statuses))
        if settings.backup.folder:
            from adapters.upkeep.backups import Schedule

            stack.callback(asyncio.create_task(Schedule(settings).run(SystemClock())).cancel)
        if settings.web.public_url:
            await stack.enter_async_context(open_site(settings, SystemClock()))
        running = asyncio.create_task(run_all(settings, connections, statuses, SystemClock()))
        # Windows has no signal handlers, and Ctrl-C works there as it is.
        with suppress(NotImplementedError):
            for signum in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(signum, _stop, running)
        await asyncio.wait([running])
    if not running.cancelled():
        raise SystemExit(running.result())


def link_secrets(settings: Settings) -> dict[str, str]:
    """A platform's own secrets sign its links. So every process agrees, and no backup can make a link."""
    secrets = {each.name: "".join(each.secrets(settings.section(each.settings))) for each in PLATFORMS}
    return {name: secret for name, secret in secrets.items() if secret}


@asynccontextmanager
async def open_site(settings: Settings, clock: Clock) -> AsyncIterator[Site]:
    """Serves the page of each platform that is opened inside the block, or in another process."""
    url = settings.database.url
    secrets = link_secrets(settings)
    site = Site(page_address(settings.web.public_url), secrets, settings.web.host, settings.web.port)
    for platform in (each for each in PLATFORMS if each.name in secrets):
        platform.join_site(settings, site, clock)
    async with AsyncExitStack() as stack:
        if not sqlite_file(url):
            from adapters.web.relay import Relay  # asyncpg is slow to import.

            with explained(url):
                site.relay = Relay(url, clock)
            await stack.enter_async_context(site.relay.running())
        if settings.run.role != "worker":
            await stack.enter_async_context(server.serving(site))
            log.info("Serving the page on port %d, for %s.", site.port, site.address)
        with SITE.set(site):
            yield site


async def _say_where_games_are(url: str) -> None:
    """A new database usually means the wrong folder or URL, and to players it looks as if all is lost."""
    path = sqlite_file(url)
    place = path.resolve() if path else f"PostgreSQL, at {address_of(url)}"
    new = bool(path and not path.exists())
    if not new:
        with suppress(Refusal):  # Each platform reports a database that cannot be used.
            async with looking_at(url) as connection:
                new = await connection.run_sync(revision_of) is None
    log.info("Games are kept in %s", place)
    if new:
        log.warning(
            "This is a new, empty database: %s. If you expected earlier games and scores, stop the bot "
            "and check %s.",
            place,
            "its working folder and DATABASE_URL" if path else "DATABASE_URL",
        )


def _stop(running: asyncio.Task[int]) -> None:
    if not running.cancelling():  # A supervisor may signal more than once.
        log.info("Stopping.")
        running.cancel()
        deadline = threading.Timer(STOP_SECONDS, _leave)
        deadline.daemon = True
        deadline.start()


def _leave() -> None:
    """Exits at once. Every move that a player was told is saved is in the database already."""
    log.warning("A connection did not close in %d seconds. Leaving without it.", STOP_SECONDS)
    os._exit(0)


async def run_all(
    settings: Settings, connections: Mapping[str, Serve], statuses: list[Status], clock: Clock
) -> int:
    """Returns the exit status once every platform has failed. Until then, temporary failures are retried."""

    async def keep(status: Status) -> None:
        WATCHED.set(status)
        while True:
            status.failure = await _until_it_fails(connections[status.platform], settings, clock)
            # With mixed failures the process stays up: a supervisor's restart would repeat a refused login.
            alike = len({_is_temporary(each.failure) for each in statuses}) == 1
            if alike and all(each.failure for each in statuses):
                for task in tasks:
                    task.cancel()
                return
            if not _is_temporary(status.failure):
                return
            log.info("Trying %s again in %d seconds.", status.platform.title(), RETRY_SECONDS)
            await sleep(clock, RETRY_SECONDS)
            status.failure = None

    if not statuses:  # The process only passes pages on to another.
        await asyncio.Event().wait()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep(status)) for status in statuses]
    return 1 if _is_temporary(statuses[0].failure) else NEEDS_A_PERSON


async def _until_it_fails(connect: Serve, settings: Settings, clock: Clock) -> Exception:
    while True:
        try:
            await connect(settings, clock)
            raise _Ended("its library stopped by itself")
        except Exception as error:
            if (task := asyncio.current_task()) and task.cancelling():  # It failed while being stopped.
                raise asyncio.CancelledError from error
            if isinstance(error, LeaseLost):
                log.warning("%s", str(error))
                continue
            if isinstance(error, Refusal):
                log.error("%s", str(error))
            else:
                log.exception("The connection failed")
            return error


def _is_temporary(failure: Exception | None) -> bool:
    """A fault in the bot counts as temporary, as does a database that is down. A refused token does not."""
    if not isinstance(failure, Refusal):
        return True
    return failure.__cause__ is not None and in_words(failure.__cause__) is not None
