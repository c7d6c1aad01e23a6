"""Fires deadlines and scheduled jobs. They live in the database, and one alarm waits for the next."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import Any

from bot.core import stranded
from bot.core.job import Job
from bot.core.open_table import STRAGGLER_SECONDS, OpenTable
from bot.runtime import broken, pruning
from bot.runtime.engine import SLOW_SECONDS, STALL_SECONDS, Engine
from bot.runtime.inbound.inbox import Inbox, held_elsewhere
from bot.runtime.outages import Outages
from bot.storage import scheduled_jobs
from bot.support.backoff import backoff
from bot.support.clock import Alarm, at_most, sleep
from bot.table import flow

_PING_AHEAD_SECONDS = 1  # Less than the wait for stragglers, so the ping goes after the window has shut.
_HELD_SECONDS = 1  # How soon a table that is held is looked at again.
_OVERDUE_SECONDS = 1  # After this, any worker fires a deadline that fell to another.
_LONGEST_REST_SECONDS = 0.25
_LONGEST_RETRY_SECONDS = 3600

type _CatchUp = Callable[[], Awaitable[bool]]
type _Timer = str | tuple[str, str]  # A table's id, or a scheduled job's name and subject.


class Timers:
    def __init__(self, engine: Engine, inbox: Inbox, outages: Outages) -> None:
        self._engine = engine
        self._clock = engine.clock
        self._inbox = inbox
        self._outages = outages
        self._faults: Counter[_Timer] = Counter()  # In a row.
        self._firing: set[_Timer] = set()
        self._running_jobs = False
        self._alarms: list[Alarm] = []
        self._next = inf
        self._last_fired = -inf
        outages.on_resume = self.fire

    def wake_by(self, due: float) -> None:
        if due < self._next:
            self.cancel()
            self._next = due
            now, ping_at = self._clock.now(), due - _PING_AHEAD_SECONDS
            self._alarms = [self._clock.call_at(due, partial(self._ring, due, max(due, now)))]
            if ping_at > now:
                self._alarms.append(self._clock.call_at(ping_at, self._ping_ahead))
            else:
                self._ping_ahead()

    def cancel(self) -> None:
        for alarm in self._alarms:
            alarm.cancel()
        self._alarms, self._next = [], inf

    async def fire(self) -> None:
        """Starts whatever is due and has no DM still on its way, and sets the alarm for the next."""
        self.cancel()
        if self._outages.under_way:
            return
        try:
            before, self._last_fired = self._last_fired, self._clock.now()
            if self._last_fired < before - pruning.WRONG_CLOCK_SECONDS:
                await self._engine.run(pruning.prune)
            tables, jobs = await self._engine.run(self._find_due, shared_lock=True)
        except Exception as error:
            self._try_again(error)
            return
        for table_id in tables:
            self._start(table_id, partial(self._fire_table, table_id))
        if (jobs := [each for each in jobs if each not in self._firing]) and not self._running_jobs:
            self._running_jobs = True
            self._engine.tasks.spawn(self._run_scheduled_jobs(jobs))

    def _start(self, timer: _Timer, fire: Callable[[], Awaitable[None]]) -> asyncio.Task[None] | None:
        """Fires a timer in a task of its own, unless it is firing already."""

        async def run() -> None:
            try:
                await fire()
            except Exception as error:
                self._try_again(error)
            finally:
                self._firing.remove(timer)

        if timer in self._firing:
            return None
        self._firing.add(timer)
        return self._engine.tasks.spawn(run())

    def _try_again(self, error: Exception) -> None:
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
        """Gives the tables and the scheduled jobs that are due, and has the alarm set for those to come."""
        until = min(job.now, self._outages.heard_until + STRAGGLER_SECONDS)
        workers = self._engine.workers
        dues, jobs = [await job.tables.next_due(after=until)], []
        if not (self._running_jobs or self._outages.catching_up):
            unheld = min(until, workers.others_holding_since)
            jobs = await scheduled_jobs.due_by(job.connection, self._engine.platform_name, unheld)
            dues.append(await scheduled_jobs.next_due(job.connection, self._engine.platform_name, until))
        job.dues += [due for due in dues if due is not None]
        tables = await job.tables.due_by(until)
        if tables and workers.others and self._clock.runs:  # Each worker then looks every second.
            overdue = set(await job.tables.due_by(until - _OVERDUE_SECONDS))
            tables = [table_id for table_id in tables if table_id in overdue or workers.falls_to_me(table_id)]
        return tables, jobs

    async def _fire_table(self, table_id: str) -> None:
        run = partial(self._engine.run, about=table_id)
        try:
            heard_until = -inf
            while catch_up := await run(partial(self._tick, table_id, heard_until)):
                heard_until = self._clock.now()
                if not await catch_up():
                    await run(partial(_postpone, table_id, _HELD_SECONDS))
                    break
        except Exception as error:
            self._faults[table_id] += self._engine.log_fault(error)
            if self._faults[table_id] < broken.MOST_FAULTS:
                await run(partial(_postpone, table_id, broken.RETRY_SECONDS))
                return
            await run(partial(broken.discard, table_id))
        del self._faults[table_id]

    async def _tick(self, table_id: str, heard_until: float, job: Job) -> _CatchUp | None:
        """Does what is due at the table, or else gives the way to catch up with its players' DMs.

        Those that they sent before `heard_until` are known to have been handled.
        """
        workers = self._engine.workers
        if self._outages.is_held(table_id) or await workers.another_holds_table(job.connection, table_id):
            await _postpone(table_id, _HELD_SECONDS, job)
        elif table := await job.tables.get(table_id):
            if stranded.is_stranded(table):
                await stranded.hold(job, table)
                return None
            if not table.over and heard_until < (OpenTable[Any](job, table).due or inf) <= job.now:
                people = [seat.id for seat in table.people]
                if await held_elsewhere(workers, job, people):
                    return partial(self._inbox.catch_up, people, from_history=True)
                if busy := self._inbox.busy(people):
                    return partial(self._inbox.catch_up, busy)
            async with job.atomic():
                open_table = job.track(OpenTable[Any](job, table))
                if not (table.over or table.in_lobby):
                    _ = open_table.phase  # A state that cannot be read fails here, even if nothing is due.
                expired = await flow.tick(open_table)
            if expired:
                await job.tables.remove(table_id)
        return None

    async def _run_scheduled_jobs(self, jobs: list[tuple[str, str]]) -> None:
        """One at a time, so that midnight in thousands of servers queues little ahead of the live games.

        A deadline or a DM takes several turns in the engine, and must not wait behind a job at each. So a job
        is followed by a rest as long as it took. A slow job is left to finish by itself.
        """
        try:
            for name, subject in jobs:
                if self._outages.under_way or self._outages.catching_up:
                    break
                began = self._clock.now()
                if running := self._start((name, subject), partial(self._fire_job, name, subject)):
                    await at_most(self._clock, SLOW_SECONDS, running)
                if self._clock.runs:
                    await sleep(self._clock, min(self._clock.now() - began, _LONGEST_REST_SECONDS))
        finally:
            self._running_jobs = False
        await self.fire()

    async def _fire_job(self, name: str, subject: str) -> None:
        which = self._engine.platform_name, name, subject
        in_engine = partial(self._engine.run, about=subject.partition(" ")[0])

        async def run(job: Job) -> None:
            if await scheduled_jobs.take(job.connection, *which, job.now):
                await job.services.scheduled_jobs[name](job, subject)

        try:
            await in_engine(run)
        except Exception as error:
            self._faults[name, subject] += self._engine.log_fault(error)
            faults = max(self._faults[name, subject], 1)
            wait = backoff(self._clock, faults, broken.RETRY_SECONDS, _LONGEST_RETRY_SECONDS)
            await in_engine(lambda job: scheduled_jobs.postpone(job.connection, *which, job.now, wait))
        else:
            del self._faults[name, subject]


async def _postpone(table_id: str, seconds: float, job: Job) -> None:
    job.dues.append(due := job.now + seconds)
    await job.tables.postpone(table_id, due)
