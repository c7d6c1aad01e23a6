"""Fires deadlines and scheduled jobs. They live in the database, and one alarm waits for the next."""

import asyncio
from collections import Counter
from functools import partial
from math import inf
from typing import Any

from bot.core.job import Job
from bot.core.open_table import STRAGGLER_SECONDS, OpenTable
from bot.runtime import broken, pruning
from bot.runtime.engine import STALL_SECONDS, Engine
from bot.runtime.inbound.inbox import Inbox
from bot.runtime.outages import Outages
from bot.storage import scheduled_jobs
from bot.support.backoff import backoff
from bot.support.clock import Alarm
from bot.table import flow

_PING_AHEAD_SECONDS = 1  # Less than the wait for stragglers, so the ping goes after the window has shut.
_HELD_SECONDS = 1  # How soon a table that is held is looked at again.
_LONGEST_RETRY_SECONDS = 3600


class Timers:
    def __init__(self, engine: Engine, inbox: Inbox, outages: Outages) -> None:
        self._engine = engine
        self._clock = engine.clock
        self._inbox = inbox
        self._outages = outages
        self._faults: Counter[str | tuple[str, str]] = Counter()  # In a row, for each table or scheduled job.
        self._alarms: list[Alarm] = []
        self._next = inf
        self._last_fired = -inf
        outages.on_resume = self.fire

    def wake_by(self, due: float) -> None:
        if due < self._next:
            self.cancel()
            self._next = due
            self._alarms = [
                self._clock.call_at(due - _PING_AHEAD_SECONDS, self._ping_ahead),
                self._clock.call_at(due, partial(self._ring, due, max(due, self._clock.now()))),
            ]

    def cancel(self) -> None:
        for alarm in self._alarms:
            alarm.cancel()
        self._alarms, self._next = [], inf

    async def fire(self) -> None:
        """Runs whatever is due and has been heard out, and sets the alarm for the next."""
        self.cancel()
        if self._outages.under_way:
            return
        try:
            before, self._last_fired = self._last_fired, self._clock.now()
            if self._last_fired < before - pruning.WRONG_CLOCK_SECONDS:
                await self._engine.run(pruning.prune)
            tables, jobs = await self._engine.run(self._find_due, shared_lock=True)
            await asyncio.gather(*map(self._fire_table, tables), *(self._fire_job(*job) for job in jobs))
            await self._engine.run(self._find_next, shared_lock=True)
        except Exception as error:
            self._engine.log_fault(error)
            self.wake_by(self._clock.now() + broken.RETRY_SECONDS)

    def _ping_ahead(self) -> None:
        """While deadlines follow one another closely, this pings once a second, which covers them all."""
        self._outages.ping_unless_heard(self._clock.now() + _PING_AHEAD_SECONDS - STRAGGLER_SECONDS)

    def _ring(self, due: float, expected_at: float) -> None:
        self.cancel()
        if self._clock.now() - expected_at > STALL_SECONDS:
            self._outages.suspended(expected_at)
        elif self._outages.heard_until >= due - STRAGGLER_SECONDS:
            self._engine.tasks.spawn(self.fire())
        else:  # The answer to the ping fires it.
            self._outages.ping_unless_heard(due - STRAGGLER_SECONDS)

    async def _find_due(self, job: Job) -> tuple[list[str], list[tuple[str, str]]]:
        until = min(job.now, self._outages.heard_until + STRAGGLER_SECONDS)
        jobs = await scheduled_jobs.due_by(job.connection, self._engine.platform_name, until)
        return await job.tables.due_by(until), [] if self._outages.catching_up else jobs

    async def _find_next(self, job: Job) -> None:
        next_job = await scheduled_jobs.next_due(job.connection, self._engine.platform_name)
        dues = await job.tables.next_due(), None if self._outages.catching_up else next_job
        job.dues += [due for due in dues if due is not None]

    async def _fire_table(self, table_id: str) -> None:
        try:
            if busy := await self._engine.run(partial(self._tick, table_id, waits=True)):
                await self._inbox.catch_up(busy)
                await self._engine.run(partial(self._tick, table_id, waits=False))
        except Exception as error:
            self._faults[table_id] += self._engine.log_fault(error)
            if self._faults[table_id] < broken.MOST_FAULTS:
                await self._engine.run(
                    lambda job: job.tables.postpone(table_id, job.now + broken.RETRY_SECONDS)
                )
                return
            await self._engine.run(partial(broken.discard, table_id))
        del self._faults[table_id]

    async def _tick(self, table_id: str, job: Job, *, waits: bool) -> list[str]:
        """With `waits`, does nothing if any of the players has an event in the inbox, and returns them."""
        if await self._outages.is_held_anywhere(job, table_id):
            await job.tables.postpone(table_id, job.now + _HELD_SECONDS)
        elif table := await job.tables.get(table_id):
            if waits and (busy := self._inbox.busy(seat.id for seat in table.people)):
                return busy
            async with job.atomic():
                open_table = job.track(OpenTable[Any](job, table))
                if not (table.over or table.in_lobby):
                    _ = open_table.phase  # A state that cannot be read fails here, even if nothing is due.
                expired = await flow.tick(open_table)
            if expired:
                await job.tables.remove(table_id)
        return []

    async def _fire_job(self, name: str, subject: str) -> None:
        which = self._engine.platform_name, name, subject

        async def run(job: Job) -> None:
            if await scheduled_jobs.take(job.connection, *which, job.now):
                await job.services.scheduled_jobs[name](job, subject)

        try:
            await self._engine.run(run)
        except Exception as error:
            self._faults[name, subject] += self._engine.log_fault(error)
            faults = max(self._faults[name, subject], 1)
            wait = backoff(self._clock, faults, broken.RETRY_SECONDS, _LONGEST_RETRY_SECONDS)
            await self._engine.run(lambda job: scheduled_jobs.postpone(job.connection, *which, job.now, wait))
        else:
            del self._faults[name, subject]
