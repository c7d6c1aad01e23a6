"""Runs jobs one after another. Jobs that are waiting together share one transaction and one commit."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot import art
from bot.chat.members import RoleUnknown
from bot.chat.platform import Post
from bot.core.job import Job, Services
from bot.storage import outbox, seen
from bot.storage.outage_reason import outage_reason
from bot.storage.tables import TableStore
from bot.storage.workers import Workers, hang_up
from bot.support.clock import Clock
from bot.support.tasks import Tasks

log = logging.getLogger(__name__)
T = TypeVar("T")

STALL_SECONDS = 5  # A transaction that takes longer is an outage, even if it succeeds in the end.
_LARGEST_BATCH = 200


class AlreadySeen(Exception):
    """The event has had its effect."""


class NotYet(Exception):
    """A job must wait for something outside the database. Like RoleUnknown, it leaves its event unseen."""


_WAITS = NotYet, RoleUnknown


class _QueuedJob(Struct):
    run: Callable[[Job], Awaitable[Any]]
    key: str | None
    person: str | None
    shared_lock: bool
    answer: asyncio.Future[Any]

    def finish(self, result: object) -> None:
        if self.answer.done():
            return
        if isinstance(result, Exception):
            self.answer.set_exception(result)
        else:
            self.answer.set_result(result)


class Engine:
    """The parts of the runtime that are built on the engine set its `on_` attributes to hear from it."""

    on_commit: Callable[[Mapping[str, Post], Sequence[Job]], None]  # Given the posts to send, by nonce.
    on_connect: Callable[[Iterable[str]], None]  # Given the nonces of the posts that are still this worker's.
    on_database_failure: Callable[[str, float], None]  # Given the reason, and when the transaction began.
    on_worker_death: Callable[[], None]  # Called before any job of the transaction that notices it.

    def __init__(self, database: AsyncEngine, services: Services, clock: Clock, tasks: Tasks) -> None:
        self.services = services
        self.clock = clock
        self.tasks = tasks
        self.platform_name = services.platform.capabilities.name
        self.workers = Workers(self.platform_name, several=database.dialect.name != "sqlite")
        self.tally: defaultdict[str, float] = defaultdict(float)  # Running totals, for the operator.
        self._database = database
        self._connection: AsyncConnection | None = None
        self._waiting: list[_QueuedJob] = []
        self._busy = False

    def run(
        self,
        run: Callable[[Job], Awaitable[T]],
        *,
        key: str | None = None,
        person: str | None = None,
        shared_lock: bool = False,
    ) -> asyncio.Future[T]:
        """The job's result, once it is committed. A job may be run again if its transaction fails.

        `key` is that of the event behind the job, and `person` is whose table it will probably read.
        A `shared_lock` job touches no other table, so other workers need not wait for it.
        """
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(
            _QueuedJob(run, key and seen.event_key(self.platform_name, key), person, shared_lock, answer)
        )
        if not self._busy:
            self._busy = True
            self.tasks.spawn(self._drain())
        return answer

    async def run_or_log(self, run: Callable[[Job], Awaitable[T]], *, key: str | None = None) -> T | None:
        """As `run`, but raises only if the database fails. A fault is logged, and gives None."""
        try:
            return await self.run(run, key=key)
        except AlreadySeen:
            return None
        except Exception as error:
            if not self.log_fault(error):
                raise
            return None

    def log_fault(self, error: Exception) -> bool:
        """False, with nothing logged, if the error is the database's and so no fault of the bot's."""
        if outage_reason(error):
            return False
        self.tally["faults"] += 1
        log.error("An event could not be handled", exc_info=error)
        return True

    async def disconnect(self) -> None:
        """The next job connects afresh."""
        connection, self._connection = self._connection, None
        await hang_up(connection)

    async def _drain(self) -> None:
        batch: list[_QueuedJob] = []
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
                began = self.clock.now()
                stalled = partial(self.on_database_failure, "it is not answering", began)
                watchdog = self.clock.call_at(began + STALL_SECONDS, stalled)
                try:
                    await self._attempt(batch)
                except Exception as error:  # The jobs behind fail too, so that none overtakes these.
                    self.on_database_failure(str(outage_reason(error)), began)
                    batch, self._waiting = batch + self._waiting, []
                    for queued in batch:
                        queued.finish(error)
                finally:
                    watchdog.cancel()
        except asyncio.CancelledError:
            for queued in (*batch, *self._waiting):
                queued.answer.cancel()
            raise
        finally:
            self._busy = False

    async def _attempt(self, batch: list[_QueuedJob], *, again: bool = False) -> None:
        """Raises only if the database cannot work."""
        try:
            results = await self._transact(batch)
        except Exception as error:
            if outage_reason(error):
                await self.disconnect()
                if again:
                    raise
                await self._attempt(batch, again=True)  # It may have been a stale connection, or a deadlock.
            elif len(batch) > 1:  # A job that fails must not spoil the others.
                await self._attempt(batch[: len(batch) // 2])
                await self._attempt(batch[len(batch) // 2 :])
            else:
                batch[0].finish(error)
        else:
            undone = any(isinstance(result, _WAITS) for result in results)
            others = []
            for queued, result in zip(batch, results, strict=True):
                if undone and not isinstance(result, _WAITS):
                    others.append(queued)
                else:
                    queued.finish(result)
            if others:
                await self._attempt(others)

    async def _connect(self) -> AsyncConnection:
        self._connection = await self._database.connect()
        await self.workers.join(self._connection, watched=self.clock.runs)
        self.on_connect(await outbox.held_by(self._connection, self.workers.me))
        await self._connection.commit()
        return self._connection

    async def _transact(self, batch: list[_QueuedJob]) -> list[object]:
        """Each job's result. If any job has to wait, nothing is committed."""
        results: list[object] = []
        jobs: list[Job] = []
        undone = False
        connection = self._connection or await self._connect()
        async with connection.begin() as transaction:
            if await self.workers.begin(connection, shared_lock=all(queued.shared_lock for queued in batch)):
                self.on_worker_death()
            now = self.clock.now()
            tables = TableStore(connection, self.platform_name)
            new_keys = await seen.mark(connection, {queued.key for queued in batch if queued.key}, now)
            await tables.prefetch({queued.person for queued in batch if queued.person})
            for queued in batch:
                if queued.key and queued.key not in new_keys:
                    results.append(AlreadySeen())
                    continue
                new_keys.discard(queued.key)
                jobs.append(job := Job(self.services, connection, tables, now))
                try:
                    results.append(await queued.run(job))
                except _WAITS as waiting:
                    results.append(waiting)
                    undone = True
                else:
                    if job.open_tables:
                        await job.save_tables()
            if undone:
                await transaction.rollback()
                return results
            await tables.flush()
            if pages := {key: pages for job in jobs for key, pages in job.pages.items()}:
                await outbox.store_pages(connection, pages, now)
            prefix = secrets.token_hex(8)
            made = (post for job in jobs for post in job.posts)
            posts = {f"{prefix}{number:x}": post for number, post in enumerate(made)}
            sent = [nonce for job in jobs for nonce in job.sent]
            own = await self.workers.update_outbox(connection, posts, sent)
            if self.services.platform.capabilities.draws and jobs and (picture := jobs[0].picture):
                asyncio.get_running_loop().call_soon(art.png, picture)  # While the commit waits for the disk.
        self.tally["events"] += sum(queued.key is not None for queued in batch)
        self.tally["commits"] += 1
        self.tally["commit_seconds"] += self.clock.now() - now
        self.on_commit(own, jobs)
        return results
