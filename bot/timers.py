"""Fires the deadlines of tables and chores, which live in the database. One alarm waits for the next."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.clock import Alarm, Clock
from bot.engine import Engine
from bot.storage import chores, outbox, seen, standings
from bot.table import flow
from bot.table.sitting import KEPT_SECONDS, sitting_at
from bot.tasks import Tasks
from bot.work import House, Work

DAY = 24 * 3600
_RETRY_SECONDS = 30


class Timers:
    def __init__(
        self, engine: Engine, house: House, clock: Clock, tasks: Tasks, failed: Callable[[Exception], object]
    ) -> None:
        self._engine = engine
        self._house = house
        self._platform = house.courier.traits.platform
        self._clock = clock
        self._tasks = tasks
        self._failed = failed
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
            self._failed(error)
            self.wake_by(self._clock.now() + _RETRY_SECONDS)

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
            self._failed(error)
            await self._engine.run(lambda work: work.tables.postpone(table_id, work.now + _RETRY_SECONDS))

    async def _fire_chore(self, name: str, subject: str) -> None:
        async def run(work: Work) -> None:
            if await chores.take(work.connection, self._platform, name, subject, work.now):
                await self._house.chores[name](work, subject)

        try:
            await self._engine.run(run)
        except Exception as error:
            self._failed(error)
            await self._engine.run(lambda work: work.schedule(name, subject, work.now + _RETRY_SECONDS))


async def _table_due(table_id: str, work: Work) -> None:
    if work.house.away_since is None and (table := await work.tables.get(table_id)):
        async with sitting_at(work, table) as sitting:
            expired = await flow.tick(sitting)
        if expired:
            await work.tables.remove(table_id)


async def prune(work: Work, _subject: str = "") -> None:
    """The daily chore that forgets what no event or button can need any more."""
    await seen.prune(work.connection, work.now - KEPT_SECONDS)
    await outbox.prune(work.connection, work.now - KEPT_SECONDS)
    await standings.prune(work.connection, work.now)
    await work.schedule("prune", "", work.now + DAY)
