"""Keeps a platform to one process. A killed process's lease is free at once."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.schema import scheduled_jobs
from bot.storage.sql.liveness import drop_if_silent, hang_up, workers_alive
from bot.storage.sql.lock_names import in_this_schema
from bot.support.clock import Clock, sleep
from games.common import Refusal

log = logging.getLogger(__name__)

RENEW_SECONDS = 2
_LAST_WITH_BARE_LOCKS = "0006"  # Up to this revision, the names of locks left out the schema.


class LeaseLost(Exception):
    """Another worker took over while this one could not reach the database."""


@contextmanager
def file_lease(path: Path, platform: str) -> Iterator[None]:
    lock = FileLock(f"{path.resolve()}.{platform}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise _taken(platform, str(path)) from None
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def server_lease(
    database: AsyncEngine, platform: str, clock: Clock, *, stand_by: bool
) -> AsyncIterator[None]:
    """On PostgreSQL. With `stand_by` it waits its turn, and the block raises LeaseLost if that ends."""
    lease = _Lease(database, platform, watched=stand_by and clock.runs)
    try:
        if not await lease.renew():
            if not stand_by:
                raise _taken(platform, "this database")
            log.info("Another worker is serving %s. Standing by.", platform)
            await lease.wait_until(True, clock)
        async with _until_lost(lease, clock) if lease.watched else nullcontext():
            yield
    finally:
        await lease.drop()


@asynccontextmanager
async def _until_lost(lease: _Lease, clock: Clock) -> AsyncIterator[None]:
    """A timeout with no time set is asyncio's way to interrupt a block."""

    async def watch() -> None:
        await lease.wait_until(False, clock)
        limit.reschedule(0)

    try:
        async with asyncio.timeout(None) as limit:
            watching = asyncio.create_task(watch())
            try:
                yield
            finally:
                watching.cancel()
                await asyncio.wait([watching])
    except TimeoutError:
        if limit.expired():
            raise LeaseLost(f"Another worker has taken over {lease.platform}.") from None
        raise


class _Lease:
    def __init__(self, database: AsyncEngine, platform: str, *, watched: bool) -> None:
        self.platform = platform
        self.watched = watched
        self._database = database
        self._take = select(func.pg_try_advisory_lock(func.hashtext(in_this_schema(_name(platform)))))
        self._connection: AsyncConnection | None = None

    async def renew(self) -> bool:
        if self._connection is None:
            self._connection = await self._database.connect()
            if self.watched:
                await drop_if_silent(self._connection)
        held = await self._connection.scalar(self._take)
        await self._connection.commit()
        return bool(held)

    async def wait_until(self, held: bool, clock: Clock) -> None:
        """A database that does not answer decides nothing: nobody else can have the lease either."""
        while True:
            await sleep(clock, RENEW_SECONDS)
            try:
                if await self.renew() is held:
                    return
            except Exception:
                await self.drop()

    async def drop(self) -> None:
        connection, self._connection = self._connection, None
        await hang_up(connection)


def refuse_if_served(connection: Connection, revision: str) -> None:
    """Refuses while any process serves a platform from this database, which is at that revision."""
    named = literal if revision <= _LAST_WITH_BARE_LOCKS else in_this_schema
    # A platform that has ever been started has a job scheduled.
    for platform in connection.scalars(select(scheduled_jobs.c.platform).distinct()).all():
        if connection.dialect.name == "sqlite":
            with file_lease(Path(connection.engine.url.database or ""), platform):
                continue
        lease, workers = (func.hashtext(named(name)) for name in (_name(platform), platform))
        lease_is_free = connection.scalar(select(func.pg_try_advisory_xact_lock(lease)))
        if not lease_is_free or connection.scalar(workers_alive(workers)):
            raise _taken(platform, "this database")


def _name(platform: str) -> str:
    return f"{platform} lease"


def _taken(platform: str, where: str) -> Refusal:
    return Refusal(f"Another wordparlor is already serving {platform} from {where}. Stop it first.")
