"""Runs jobs one after another. Those that are waiting together share one transaction and one commit."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot import art
from bot.clock import Clock
from bot.courier import Post
from bot.storage import outbox, seen
from bot.storage.crew import Alone, Crew, hang_up
from bot.storage.tables import TableStore
from bot.storage.trouble import trouble
from bot.tasks import Tasks
from bot.work import House, Work

T = TypeVar("T")
_LARGEST_BATCH = 200


class AlreadySeen(Exception):
    """The event has had its effect."""


class _Job(Struct):
    run: Callable[[Work], Awaitable[Any]]
    key: str | None
    person: str | None
    light: bool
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
        house: House,
        clock: Clock,
        tasks: Tasks,
        committed: Callable[[Mapping[str, Post], Sequence[Work]], None],
    ) -> None:
        self._database = database
        self._house = house
        self._platform = house.courier.traits.platform
        self._clock = clock
        self._tasks = tasks
        self._committed = committed
        self.crew = (Alone if database.dialect.name == "sqlite" else Crew)(self._platform)
        self.tally: defaultdict[str, float] = defaultdict(float)  # Running totals, for the operator.
        self.on_connect: Callable[[Iterable[str]], None] = lambda _nonces_still_its_own: None
        self._connection: AsyncConnection | None = None
        self._waiting: list[_Job] = []
        self._busy = False

    def run(
        self,
        job: Callable[[Work], Awaitable[T]],
        *,
        key: str | None = None,
        person: str | None = None,
        light: bool = False,
    ) -> asyncio.Future[T]:
        """The job's result, once it is committed. A job may be run again if its transaction fails.

        `key` is that of the event behind the job, and `person` is whose table it will probably read.
        A `light` job touches that table at most, so other workers need not wait for it.
        """
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(job, key and f"{self._platform} {key}", person, light, answer))
        if not self._busy:
            self._busy = True
            self._tasks.spawn(self._drain())
        return answer

    async def disconnect(self) -> None:
        """The next job connects afresh."""
        connection, self._connection = self._connection, None
        await hang_up(connection)

    async def _drain(self) -> None:
        batch: list[_Job] = []
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
                try:
                    await self._attempt(batch)
                except Exception as error:  # Those behind fail too, so that none overtakes these.
                    batch, self._waiting = batch + self._waiting, []
                    for job in batch:
                        job.finish(error)
        except asyncio.CancelledError:
            for job in (*batch, *self._waiting):
                job.answer.cancel()
            raise
        finally:
            self._busy = False

    async def _attempt(self, batch: list[_Job], *, again: bool = False) -> None:
        """Raises only if the database cannot work."""
        try:
            results = await self._transact(batch)
        except Exception as error:
            if trouble(error):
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
            for job, result in zip(batch, results, strict=True):
                job.finish(result)

    async def _connected(self) -> AsyncConnection:
        if self._connection is None:
            self._connection = await self._database.connect()
            await self.crew.join(self._connection, watched=self._clock.runs)
            self.on_connect(await outbox.held_by(self._connection, self.crew.worker))
            await self._connection.commit()
        return self._connection

    async def _transact(self, batch: list[_Job]) -> list[object]:
        results: list[object] = []
        works: list[Work] = []
        connection = await self._connected()
        async with connection.begin():
            await self.crew.begin(connection, light=all(job.light for job in batch))
            now = self._clock.now()
            tables = TableStore(connection, self._platform)
            new_keys = await seen.mark(connection, {job.key for job in batch if job.key}, now)
            await tables.prefetch({job.person for job in batch if job.person})
            for job in batch:
                if job.key and job.key not in new_keys:
                    results.append(AlreadySeen())
                    continue
                new_keys.discard(job.key)
                works.append(Work(self._house, connection, tables, now))
                results.append(await job.run(works[-1]))
            await tables.flush()
            if books := {key: pages for work in works for key, pages in work.books.items()}:
                await outbox.shelve(connection, books, now)
            prefix = secrets.token_hex(8)
            made = (post for work in works for post in work.posts)
            posts = {f"{prefix}{number:x}": post for number, post in enumerate(made)}
            sent = [nonce for work in works for nonce in work.sent]
            own = await self.crew.hand_over(connection, posts, sent)
            if self._house.courier.traits.draws and works and (picture := works[0].picture):
                asyncio.get_running_loop().call_soon(art.png, picture)  # While the commit waits for the disk.
        self.tally["events"] += sum(job.key is not None for job in batch)
        self.tally["commits"] += 1
        self.tally["commit_seconds"] += self._clock.now() - now
        self._committed(own, works)
        return results
