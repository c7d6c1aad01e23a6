"""Fires the deadlines of tables and chores, which live in the database. One alarm waits for the next."""

import asyncio
from collections import Counter
from functools import partial
from typing import Any

from bot.core.job import Job, Services
from bot.core.open_table import OpenTable
from bot.runtime.engine import Engine
from bot.runtime.health import broken
from bot.runtime.health.outages import Outages
from bot.storage import scheduled_jobs
from bot.support.clock import Alarm, Clock
from bot.support.tasks import Tasks
from bot.table import flow

_RETRY_SECONDS = 30
_LONGEST_RETRY_SECONDS = 3600


class Timers:
    def __init__(
        self, engine: Engine, services: Services, clock: Clock, tasks: Tasks, outages: Outages
    ) -> None:
        self._engine = engine
        self._services = services
        self._platform_name = services.platform.capabilities.name
        self._clock = clock
        self._tasks = tasks
        self._outages = outages
        self._faults: Counter[str | tuple[str, str]] = Counter()  # In a row, for each table or chore.
        self._alarm: Alarm | None = None
        self._next: float | None = None

    def wake_by(self, due: float) -> None:
        if self._next is None or due < self._next:
            self.cancel()
            self._next = due
            self._alarm = self._clock.call_at(due, lambda: self._tasks.spawn(self.fire()))

    def cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._next = None

    async def fire(self) -> None:
        """Runs whatever is due. Nothing is during an outage, and making up for one ends with this."""
        self.cancel()
        if self._services.away_since is not None:
            return
        try:
            tables, due_chores = await self._engine.run(self._find_due, shared_lock=True)
            await asyncio.gather(
                *map(self._fire_table, tables), *(self._fire_chore(*chore) for chore in due_chores)
            )
            await self._engine.run(self._find_next, shared_lock=True)
        except Exception as error:
            self._outages.failed(error)
            self.wake_by(self._clock.now() + _RETRY_SECONDS)

    def examine(self, person: str, channel: str | None) -> None:
        """After a fault: soon loads the tables that may be to blame, so that a broken one is closed."""

        async def hasten(job: Job) -> None:
            job.dues.append(soon := job.now + _RETRY_SECONDS)
            await job.tables.hasten(person, channel, soon)

        async def run() -> None:
            await self._engine.run(hasten)

        self._tasks.spawn(run())

    async def _find_due(self, job: Job) -> tuple[list[str], list[tuple[str, str]]]:
        return await job.tables.due_by(job.now), await scheduled_jobs.due_by(
            job.connection, self._platform_name, job.now
        )

    async def _find_next(self, job: Job) -> None:
        dues = await job.tables.next_due(), await scheduled_jobs.next_due(job.connection, self._platform_name)
        job.dues += [due for due in dues if due is not None]

    async def _fire_table(self, table_id: str) -> None:
        try:
            await self._engine.run(partial(_table_due, table_id))
        except Exception as error:
            if self._count(table_id, error) < broken.MOST_FAULTS:
                await self._engine.run(lambda job: job.tables.postpone(table_id, job.now + _RETRY_SECONDS))
                return
            await self._engine.run(partial(broken.discard, table_id))
        del self._faults[table_id]

    async def _fire_chore(self, name: str, subject: str) -> None:
        async def run(job: Job) -> None:
            if await scheduled_jobs.take(job.connection, self._platform_name, name, subject, job.now):
                await self._services.scheduled_jobs[name](job, subject)

        try:
            await self._engine.run(run)
        except Exception as error:
            faults = max(self._count((name, subject), error), 1)
            wait = min(_RETRY_SECONDS * 2 ** (faults - 1), _LONGEST_RETRY_SECONDS)
            await self._engine.run(
                lambda job: scheduled_jobs.postpone(
                    job.connection, self._platform_name, name, subject, job.now, wait
                )
            )
        else:
            del self._faults[name, subject]

    def _count(self, culprit: str | tuple[str, str], error: Exception) -> int:
        if not self._outages.failed(error):
            self._faults[culprit] += 1
        return self._faults[culprit]


async def _table_due(table_id: str, job: Job) -> None:
    if job.services.away_since is None and (table := await job.tables.get(table_id)):
        async with OpenTable[Any](job, table) as open_table:
            if not (table.over or table.in_lobby):
                _ = open_table.phase  # A state that cannot be read fails here, even if nothing is due.
            expired = await flow.tick(open_table)
        if expired:
            await job.tables.remove(table_id)
