"""Runs jobs one after another. Those that are waiting together share one transaction and one commit."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot import art
from bot.chat.platform import Post
from bot.core.job import Job, Services
from bot.storage import outbox, seen
from bot.storage.crew import Alone, Crew, hang_up
from bot.storage.outage_reason import outage_reason
from bot.storage.tables import TableStore
from bot.support.clock import Clock
from bot.support.tasks import Tasks

T = TypeVar("T")
_LARGEST_BATCH = 200


class AlreadySeen(Exception):
    """The event has had its effect."""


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
    def __init__(
        self,
        database: AsyncEngine,
        services: Services,
        clock: Clock,
        tasks: Tasks,
        committed: Callable[[Mapping[str, Post], Sequence[Job]], None],
    ) -> None:
        self._database = database
        self._services = services
        self._platform_name = services.platform.capabilities.name
        self._clock = clock
        self._tasks = tasks
        self._committed = committed
        self.crew = (Alone if database.dialect.name == "sqlite" else Crew)(self._platform_name)
        self.tally: defaultdict[str, float] = defaultdict(float)  # Running totals, for the operator.
        self.on_connect: Callable[[Iterable[str]], None] = lambda _nonces_still_its_own: None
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
        A `shared_lock` job touches that table at most, so other workers need not wait for it.
        """
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(
            _QueuedJob(run, key and f"{self._platform_name} {key}", person, shared_lock, answer)
        )
        if not self._busy:
            self._busy = True
            self._tasks.spawn(self._drain())
        return answer

    async def disconnect(self) -> None:
        """The next job connects afresh."""
        connection, self._connection = self._connection, None
        await hang_up(connection)

    async def _drain(self) -> None:
        batch: list[_QueuedJob] = []
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
                try:
                    await self._attempt(batch)
                except Exception as error:  # Those behind fail too, so that none overtakes these.
                    batch, self._waiting = batch + self._waiting, []
                    for queued in batch:
                        queued.finish(error)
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
            elif len(batch) > 1:  # One that fails must not spoil the others.
                await self._attempt(batch[: len(batch) // 2])
                await self._attempt(batch[len(batch) // 2 :])
            else:
                batch[0].finish(error)
        else:
            for queued, result in zip(batch, results, strict=True):
                queued.finish(result)

    async def _connected(self) -> AsyncConnection:
        if self._connection is None:
            self._connection = await self._database.connect()
            await self.crew.join(self._connection, watched=self._clock.runs)
            self.on_connect(await outbox.held_by(self._connection, self.crew.worker))
            await self._connection.commit()
        return self._connection

    async def _transact(self, batch: list[_QueuedJob]) -> list[object]:
        results: list[object] = []
        jobs: list[Job] = []
        connection = await self._connected()
        async with connection.begin():
            await self.crew.begin(connection, shared_lock=all(queued.shared_lock for queued in batch))
            now = self._clock.now()
            tables = TableStore(connection, self._platform_name)
            new_keys = await seen.mark(connection, {queued.key for queued in batch if queued.key}, now)
            await tables.prefetch({queued.person for queued in batch if queued.person})
            for queued in batch:
                if queued.key and queued.key not in new_keys:
                    results.append(AlreadySeen())
                    continue
                new_keys.discard(queued.key)
                jobs.append(Job(self._services, connection, tables, now))
                results.append(await queued.run(jobs[-1]))
                await jobs[-1].save_tables()
            await tables.flush()
            if books := {key: pages for job in jobs for key, pages in job.pages.items()}:
                await outbox.store_pages(connection, books, now)
            prefix = secrets.token_hex(8)
            made = (post for job in jobs for post in job.posts)
            posts = {f"{prefix}{number:x}": post for number, post in enumerate(made)}
            sent = [nonce for job in jobs for nonce in job.sent]
            own = await self.crew.hand_over(connection, posts, sent)
            if self._services.platform.capabilities.draws and jobs and (picture := jobs[0].picture):
                asyncio.get_running_loop().call_soon(art.png, picture)  # While the commit waits for the disk.
        self.tally["events"] += sum(queued.key is not None for queued in batch)
        self.tally["commits"] += 1
        self.tally["commit_seconds"] += self._clock.now() - now
        self._committed(own, jobs)
        return results
