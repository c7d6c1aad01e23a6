"""Runs jobs one after another. Jobs that are waiting together share one transaction and one commit.

If one job of a batch raises, the transaction is rolled back and the others are run again without it. A job
that needs someone's role steps out in the same way, and rejoins the queue once the platform has answered.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.chat.members import RoleUnknown
from bot.chat.platform import Post
from bot.core.job import Job, Services
from bot.storage import outbox, seen
from bot.storage.sql.outage_reason import outage_reason
from bot.storage.tables import TableStore
from bot.storage.workers import Workers, hang_up
from bot.support.clock import Clock
from bot.support.tasks import Tasks

log = logging.getLogger(__name__)

STALL_SECONDS = 5  # A transaction that takes longer is an outage, even if it succeeds in the end.
_LARGEST_BATCH = 200


class AlreadySeen(Exception):
    """The event has had its effect."""


class WorkerDied(Exception):
    """A person's job was not run, since the worker may have died holding an earlier DM of theirs."""


class _QueuedJob(Struct, eq=False):
    run: Callable[[Job], Awaitable[Any]]
    key: str | None
    person: str | None
    shared_lock: bool
    answer: asyncio.Future[Any]
    alone: bool = False  # Its batch failed, and no one job was to blame.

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

    def run[T](
        self,
        run: Callable[[Job], Awaitable[T]],
        *,
        key: str | None = None,
        person: str | None = None,
        shared_lock: bool = False,
    ) -> asyncio.Future[T]:
        """The job's result, once it is committed. A job may be run again if its transaction fails.

        `key` is that of the event behind the job, and `person` is who sent it.
        A `shared_lock` job touches no table but theirs, so other workers need not wait for it.
        """
        answer = asyncio.get_running_loop().create_future()
        key = key and seen.event_key(self.platform_name, key)
        self._enqueue(_QueuedJob(run, key, person, shared_lock, answer))
        return answer

    async def run_or_log[T](self, run: Callable[[Job], Awaitable[T]], *, key: str | None = None) -> T | None:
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

    def _enqueue(self, queued: _QueuedJob) -> None:
        self._waiting.append(queued)
        if not self._busy:
            self._busy = True
            self.tasks.spawn(self._drain())

    async def _drain(self) -> None:
        batch: list[_QueuedJob] = []
        second_try = False
        try:
            while self._waiting:
                size, began = 1 if self._waiting[0].alone else _LARGEST_BATCH, self.clock.now()
                batch, self._waiting = self._waiting[:size], self._waiting[size:]
                stalled = partial(self.on_database_failure, "it is not answering", began)
                watchdog = self.clock.call_at(began + STALL_SECONDS, stalled)
                try:
                    await self._transact(batch)
                    second_try = False
                except Exception as error:
                    second_try = await self._failed(batch, error, began, second_try=second_try)
                finally:
                    watchdog.cancel()
        except asyncio.CancelledError:
            for queued in (*batch, *self._waiting):
                queued.answer.cancel()
            raise
        finally:
            self._busy = False

    async def _failed(
        self, batch: list[_QueuedJob], error: Exception, began: float, *, second_try: bool
    ) -> bool:
        """Deals with a transaction that failed as a whole. True if the database is to have a second try."""
        if reason := outage_reason(error):
            await self.disconnect()
            self._waiting[:0] = batch
            if not second_try:  # It may have been a stale connection, or a deadlock.
                return True
            self.on_database_failure(reason, began)
            batch, self._waiting = self._waiting, []  # Those behind fail too, so that none overtakes these.
        elif len(batch) > 1:
            self._waiting[:0] = [replace(queued, alone=True) for queued in batch]
            return False
        for queued in batch:
            queued.finish(error)
        return False

    def _worker_died(self, batch: list[_QueuedJob]) -> None:
        self.on_worker_death()
        for queue in (batch, self._waiting):
            for queued in queue:
                if queued.person:
                    queued.finish(WorkerDied())
            queue[:] = [queued for queued in queue if not queued.person]

    async def _learn_role(self, question: RoleUnknown, queued: _QueuedJob) -> None:
        try:
            await self.services.members.learn(question)
        except asyncio.CancelledError:
            queued.answer.cancel()
            raise
        self._enqueue(queued)

    async def _connect(self) -> AsyncConnection:
        self._connection = await self._database.connect()
        await self.workers.join(self._connection, watched=self.clock.runs)
        self.on_connect(await outbox.held_by(self._connection, self.workers.me))
        await self._connection.commit()
        return self._connection

    async def _transact(self, batch: list[_QueuedJob]) -> None:
        """Finishes the jobs and commits. Or, if some job steps out of the batch, puts the others back."""
        connection = self._connection or await self._connect()
        async with connection.begin() as transaction:
            if await self.workers.begin(connection, shared_lock=all(queued.shared_lock for queued in batch)):
                self._worker_died(batch)
            now = self.clock.now()
            tables = TableStore(connection, self.platform_name)
            new_keys = await seen.mark(connection, {queued.key for queued in batch if queued.key}, now)
            await tables.prefetch({queued.person for queued in batch if queued.person})
            size = len(batch)
            jobs, results = await self._run_jobs(
                batch, new_keys, partial(Job, self.services, connection, tables, now)
            )
            if len(batch) < size:
                await transaction.rollback()
                self._waiting[:0] = batch
                return
            await tables.flush()
            if pages := {key: pages for job in jobs for key, pages in job.pages.items()}:
                await outbox.store_pages(connection, pages, now)
            prefix = secrets.token_hex(8)
            made = (post for job in jobs for post in job.posts)
            posts = {f"{prefix}{number:x}": post for number, post in enumerate(made)}
            sent = [nonce for job in jobs for nonce in job.sent]
            own = await self.workers.update_outbox(connection, posts, sent)
        self.tally["events"] += sum(queued.key is not None for queued in batch)
        self.tally["commits"] += 1
        self.tally["commit_seconds"] += self.clock.now() - now
        self.on_commit(own, jobs)
        for queued, result in zip(batch, results, strict=True):
            queued.finish(result)

    async def _run_jobs(
        self, batch: list[_QueuedJob], new_keys: set[str], new_job: Callable[[], Job]
    ) -> tuple[list[Job], list[object]]:
        """Removes from the batch any job that raises."""
        jobs: list[Job] = []
        results: list[object] = []
        for queued in batch[:]:
            if queued.key and queued.key not in new_keys:
                results.append(AlreadySeen())
                continue
            new_keys.discard(queued.key)
            jobs.append(job := new_job())
            try:
                results.append(await queued.run(job))
                if job.open_tables:
                    await job.save_tables()
            except RoleUnknown as question:
                batch.remove(queued)
                self.tasks.spawn(self._learn_role(question, queued))
            except Exception as error:
                if outage_reason(error):
                    raise
                batch.remove(queued)
                queued.finish(error)
                break  # PostgreSQL may have aborted the transaction.
        return jobs, results
