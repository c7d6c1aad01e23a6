"""Fires the deadlines of tables and chores, which live in the database. One alarm waits for the next."""

import asyncio
from collections import Counter
from functools import partial

from bot import broken
from bot.clock import Alarm, Clock
from bot.engine import Engine
from bot.outages import Outages
from bot.storage import chores
from bot.table import flow
from bot.table.sitting import sitting_at
from bot.tasks import Tasks
from bot.work import House, Work

_RETRY_SECONDS = 30
_LONGEST_RETRY_SECONDS = 3600


class Timers:
    def __init__(self, engine: Engine, house: House, clock: Clock, tasks: Tasks, outages: Outages) -> None:
        self._engine = engine
        self._house = house
        self._platform = house.courier.traits.platform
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
        if self._house.away_since is not None:
            return
        try:
            tables, due_chores = await self._engine.run(self._find_due, light=True)
            await asyncio.gather(
                *map(self._fire_table, tables), *(self._fire_chore(*chore) for chore in due_chores)
            )
            await self._engine.run(self._find_next, light=True)
        except Exception as error:
            self._outages.failed(error)
            self.wake_by(self._clock.now() + _RETRY_SECONDS)

    def examine(self, person: str, channel: str | None) -> None:
        """After a fault: soon loads the tables that may be to blame, so that a broken one is closed."""

        async def hasten(work: Work) -> None:
            work.dues.append(soon := work.now + _RETRY_SECONDS)
            await work.tables.hasten(person, channel, soon)

        async def run() -> None:
            await self._engine.run(hasten)

        self._tasks.spawn(run())

    async def _find_due(self, work: Work) -> tuple[list[str], list[tuple[str, str]]]:
        return await work.tables.due_by(work.now), await chores.due_by(
            work.connection, self._platform, work.now
        )

    async def _find_next(self, work: Work) -> None:
        dues = await work.tables.next_due(), await chores.next_due(work.connection, self._platform)
        work.dues += [due for due in dues if due is not None]

    async def _fire_table(self, table_id: str) -> None:
        try:
            await self._engine.run(partial(_table_due, table_id))
        except Exception as error:
            if self._count(table_id, error) < broken.MOST_FAULTS:
                await self._engine.run(lambda work: work.tables.postpone(table_id, work.now + _RETRY_SECONDS))
                return
            await self._engine.run(partial(broken.discard, table_id))
        del self._faults[table_id]

    async def _fire_chore(self, name: str, subject: str) -> None:
        async def run(work: Work) -> None:
            if await chores.take(work.connection, self._platform, name, subject, work.now):
                await self._house.chores[name](work, subject)

        try:
            await self._engine.run(run)
        except Exception as error:
            faults = max(self._count((name, subject), error), 1)
            wait = min(_RETRY_SECONDS * 2 ** (faults - 1), _LONGEST_RETRY_SECONDS)
            await self._engine.run(
                lambda work: chores.postpone(work.connection, self._platform, name, subject, work.now, wait)
            )
        else:
            del self._faults[name, subject]

    def _count(self, culprit: str | tuple[str, str], error: Exception) -> int:
        if not self._outages.failed(error):
            self._faults[culprit] += 1
        return self._faults[culprit]


async def _table_due(table_id: str, work: Work) -> None:
    if work.house.away_since is None and (table := await work.tables.get(table_id)):
        async with sitting_at(work, table) as sitting:
            if not (table.over or table.in_lobby):
                _ = sitting.phase  # A state that cannot be read fails here, even if nothing is due.
            expired = await flow.tick(sitting)
        if expired:
            await work.tables.remove(table_id)
