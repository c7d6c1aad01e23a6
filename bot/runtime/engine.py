"""Runs jobs one after another. Jobs that are waiting together share one transaction and one commit.

If one job of a batch raises, the transaction is rolled back and the others are run again without it. A job
that needs someone's role steps out in the same way, and rejoins the queue once the platform has answered.

On PostgreSQL, a slow job holds up only its own server (`bot.storage.locks` says what each job locks). Once a
transaction has turned out to be slow, the rest of the queue goes on over another connection. A job that finds
its lock in use waits for it briefly, and after that is parked and tried a few times a second.
"""

import asyncio
import logging
import secrets
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from math import inf

from msgspec.structs import replace
from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.chat.members import RoleUnknown
from bot.chat.platform import Post
from bot.core.job import Job, Services
from bot.runtime.job_queue import JobQueue, QueuedJob
from bot.storage import locks, outbox, seen
from bot.storage.sql.liveness import hang_up
from bot.storage.sql.outage_reason import outage_reason
from bot.storage.sql.prepared import fetch
from bot.storage.tables import TableStore
from bot.storage.workers import Workers
from bot.support.clock import Clock
from bot.support.tasks import Tasks

log = logging.getLogger(__name__)

STALL_SECONDS = 5  # A transaction that takes longer is an outage, even if it succeeds in the end.
SLOW_SECONDS = 0.1
MOST_CONNECTIONS = 3
PARKED_SECONDS = 0.25
_TAKE_WRITE_LOCK = text("BEGIN IMMEDIATE")


class AlreadySeen(Exception):
    """The event has had its effect."""


class WorkerDied(Exception):
    """A person's job was not run, since the worker may have died holding an earlier DM of theirs."""


class _NoSpareConnection(Exception):
    """The batch has to wait for a connection that a slow transaction is using."""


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
        self._idle: deque[AsyncConnection] = deque()  # Used in turn, so that the server drops none as silent.
        self._in_use = 0  # How many connections are in a transaction.
        self._was_cut_off = True  # Other workers may have taken this one's posts.
        self._queue = JobQueue(in_groups=self.workers.several)
        self._drains = 0  # How many tasks are running transactions.
        self._taking_jobs: asyncio.Task[None] | None = None  # None while every task is in a slow transaction.
        self._answered = -inf  # When the newest transaction to have ended began.

    def run[T](
        self,
        run: Callable[[Job], Awaitable[T]],
        *,
        key: str | None = None,
        person: str | None = None,
        about: str | None = None,
        shared_lock: bool = False,
    ) -> asyncio.Future[T]:
        """The job's result, once it is committed. A job may be run again if its transaction fails.

        `key` is that of the event behind the job, and `person` is who sent it. `about` is the id of the
        server, table or person that it changes. A `shared_lock` job touches no table but its sender's, so
        nobody else need wait for it. A job with none of the last three has the whole platform to itself.
        """
        answer = asyncio.get_running_loop().create_future()
        key = key and seen.event_key(self.platform_name, key)
        self._queue.waiting.append(
            QueuedJob(run, key, person, shared_lock, (about,) if about else (), answer)
        )
        if not self._taking_jobs:
            self._start_draining()
        return answer

    async def run_or_log[T](
        self, run: Callable[[Job], Awaitable[T]], *, key: str | None = None, about: str | None = None
    ) -> T | None:
        """As `run`, but raises only if the database fails. A fault is logged, and gives None."""
        try:
            return await self.run(run, key=key, about=about)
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
        self._was_cut_off = True
        idle, self._idle = self._idle, deque()
        for connection in idle:
            await hang_up(connection)

    def _start_draining(self) -> None:
        if self._queue.waiting and not self._taking_jobs and self._drains < MOST_CONNECTIONS:
            self._drains += 1
            self._taking_jobs = self.tasks.spawn(self._drain())

    async def _drain(self) -> None:
        batch: list[QueuedJob] = []
        me, second_try = asyncio.current_task(), False
        try:
            while self._queue.waiting and self._taking_jobs in (me, None):
                self._taking_jobs = me
                if batch := self._queue.take_batch():
                    second_try = await self._try(batch, second_try=second_try)
        except asyncio.CancelledError:
            for queued in (*batch, *self._queue.take_all()):
                queued.answer.cancel()
            raise
        finally:
            self._drains -= 1
            if self._taking_jobs is me:
                self._taking_jobs = None

    async def _try(self, batch: list[QueuedJob], *, second_try: bool) -> bool:
        """Runs a batch under watch. True if the database has failed, and is to have a second try."""
        began = self.clock.now()
        alarms = [self.clock.call_at(began + STALL_SECONDS, partial(self._stalled, began))]
        if self.workers.several and batch[0].group != locks.WHOLE_PLATFORM:
            alarms.append(self.clock.call_at(began + SLOW_SECONDS, self._go_on_without_it))
        try:
            await self._transact(batch)
            self._answered = max(self._answered, began)
        except locks.StillLocked:
            self._park(batch)
        except _NoSpareConnection:
            self._queue.put_back(batch)
            await asyncio.sleep(PARKED_SECONDS)
        except Exception as error:
            return await self._failed(batch, error, began, second_try=second_try)
        finally:
            for alarm in alarms:
                alarm.cancel()
        return False

    def _go_on_without_it(self) -> None:
        """Leaves a slow transaction to itself."""
        self._taking_jobs = None
        self._start_draining()

    def _stalled(self, began: float) -> None:
        if self._answered <= began:  # Otherwise the job is slow, and not the database.
            self.on_database_failure("it is not answering", began)

    async def _failed(
        self, batch: list[QueuedJob], error: Exception, began: float, *, second_try: bool
    ) -> bool:
        """Deals with a transaction that failed as a whole. True if the database is to have a second try."""
        if reason := outage_reason(error):
            await self.disconnect()
            self._queue.put_back(batch)
            if not second_try:  # It may have been a stale connection, or a deadlock.
                return True
            self.on_database_failure(reason, began)
            batch = self._queue.take_all()  # Those behind fail too, so that none overtakes these.
        elif len(batch) > 1:
            self._queue.put_back(replace(queued, alone=True) for queued in batch)
            return False
        for queued in batch:
            queued.finish(error)
        return False

    def _park(self, batch: list[QueuedJob]) -> None:
        if batch:
            if (group := batch[0].group) not in self._queue.parked:
                self.tasks.spawn(self._unpark(group))
            self._queue.parked.setdefault(group, []).extend(batch)

    async def _unpark(self, group: str) -> None:
        try:
            await asyncio.sleep(PARKED_SECONDS)  # The database keeps real time, whatever the clock.
        except asyncio.CancelledError:
            for queued in self._queue.parked.pop(group):
                queued.answer.cancel()
            raise
        self._queue.put_back(self._queue.parked.pop(group))
        self._start_draining()

    def _worker_died(self, batch: list[QueuedJob]) -> None:
        self.on_worker_death()
        for jobs in (batch, self._queue.waiting, *self._queue.parked.values()):
            for queued in jobs:
                if queued.person:
                    queued.finish(WorkerDied())
            jobs[:] = [queued for queued in jobs if not queued.person]

    async def _learn_role(self, question: RoleUnknown, queued: QueuedJob) -> None:
        try:
            await self.services.members.learn(question)
        except asyncio.CancelledError:
            queued.answer.cancel()
            raise
        self._queue.waiting.append(queued)
        self._start_draining()

    async def _transact(self, batch: list[QueuedJob]) -> None:
        is_new = not self._idle
        connection = await self._connect() if is_new else self._idle.popleft()
        self._in_use += 1
        try:
            if is_new:
                await self._join(connection)
            await self._commit(connection, batch)
        finally:
            self._in_use -= 1
            self._idle.append(connection)

    async def _connect(self) -> AsyncConnection:
        try:
            return await self._database.connect()
        except Exception as error:
            if self._in_use:  # The server may have no more connections to give.
                raise _NoSpareConnection from error
            raise

    async def _join(self, connection: AsyncConnection) -> None:
        await self.workers.join(connection, watched=self.clock.runs)
        if self._was_cut_off:
            self.on_connect(await outbox.held_by(connection, self.workers.me))
            self._was_cut_off = False
        await connection.commit()

    async def _lock(self, connection: AsyncConnection, batch: list[QueuedJob]) -> set[str] | None:
        """Gives the names that are locked, or None for all. Puts back each job whose lock is in use."""
        whole, waits = batch[0].group == locks.WHOLE_PLATFORM, batch[0].waits_for is not None
        async with locks.brief_wait(connection) if whole else nullcontext():
            if await self.workers.begin(connection, shared_lock=not whole):
                self._worker_died(batch)
        people = {queued.person for queued in batch if queued.person}
        shared = all(queued.shared_lock for queued in batch)
        about = {name for queued in batch for name in queued.about}.union(() if shared else people)
        if whole or not (about or people):
            return None if whole else set()
        async with locks.brief_wait(connection) if waits else nullcontext():
            locked, in_use = await locks.take(connection, about, people, shared=shared, waits=waits)
        if in_use:
            for queued in batch:
                asked = (queued.person or "", *queued.about)
                queued.waits_for = next((in_use[name] for name in asked if name in in_use), None)
            self._queue.put_back([queued for queued in batch if queued.waits_for])
            batch[:] = [queued for queued in batch if not queued.waits_for]
        return locked

    async def _commit(self, connection: AsyncConnection, batch: list[QueuedJob]) -> None:
        """Finishes the jobs and commits. Or, if some job steps out of the batch, puts the others back."""
        async with connection.begin() as transaction:
            locked = await self._lock(connection, batch) if self.workers.several else None
            keys = {queued.key for queued in batch if queued.key}
            # Without SQLite's lock, a job could read rows that `wordparlor erase` is deleting, and write them
            # back. Marking an event's key takes the lock anyway.
            if not (keys or self.workers.several or all(queued.shared_lock for queued in batch)):
                await fetch(connection, _TAKE_WRITE_LOCK)
            now = self.clock.now()
            tables = TableStore(connection, self.platform_name, locked)
            new_keys = await seen.mark(connection, keys, now)
            await tables.prefetch({queued.person for queued in batch if queued.person})
            size = len(batch)
            jobs, results = await self._run_jobs(
                batch, new_keys, partial(Job, self.services, connection, tables, now)
            )
            if len(batch) < size:
                await transaction.rollback()
                self._queue.put_back(batch)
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
        self, batch: list[QueuedJob], new_keys: set[str], new_job: Callable[[], Job]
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
            except locks.NotLocked as need:
                queued.about += (need.name,)
                batch.remove(queued)
                self._queue.put_back([queued])
                break
            except Exception as error:
                if outage_reason(error):
                    raise
                batch.remove(queued)
                queued.finish(error)
                break  # PostgreSQL may have aborted the transaction.
        return jobs, results
