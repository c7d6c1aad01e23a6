"""Makes up for an outage, of the platform, the database or another worker, and only then ends it."""

import asyncio
from functools import partial
from typing import Any

from bot.core.job import Job, Services
from bot.core.open_table import OpenTable
from bot.runtime.engine import Engine
from bot.runtime.health.outages import Outages
from bot.runtime.health.owed import Owed
from bot.runtime.health.peers import Peers
from bot.runtime.inbound.backlog import Backlog
from bot.runtime.pruning import prune
from bot.runtime.timers import Timers
from bot.storage import seen
from bot.storage.outage_reason import outage_reason
from bot.support.clock import Clock
from bot.support.tasks import Tasks
from bot.table import flow

BLIP_SECONDS = 3  # A shorter gap costs a table no time.


class Recovery:
    def __init__(
        self,
        engine: Engine,
        services: Services,
        clock: Clock,
        tasks: Tasks,
        outages: Outages,
        owed: Owed,
        peers: Peers,
        backlog: Backlog,
        timers: Timers,
    ) -> None:
        self._engine = engine
        self._services = services
        self._clock = clock
        self._tasks = tasks
        self._outages = outages
        self._owed = owed
        self._peers = peers
        self._backlog = backlog
        self._timers = timers
        self._mending = asyncio.Lock()
        self._online = False
        self._joined = False
        self._nobody_was_serving = True

    async def start(self) -> None:
        """If the database fails, this is finished as part of making up for that."""
        try:
            await self._join()
        except Exception as error:
            if not outage_reason(error):
                raise
            self._outages.failed(error)
        self._services.away_since = self._clock.now()

    def disconnected(self) -> None:
        self._online = False
        self._outages.begin()

    async def connected(self) -> None:
        if not self._online:
            self._online = True
            self._backlog.expect_missed()
        await self._mend()

    async def patrol(self) -> None:
        if self._outages.cannot_save or not self._joined:
            return
        try:
            one_died = await self._peers.look()
        except Exception as error:
            self._outages.failed(error)
            return
        if one_died:
            self._outages.begin()
            self._backlog.expect_missed()
            self.mend_soon()
        else:
            await self._timers.fire()

    def mend_soon(self) -> None:
        self._tasks.spawn(self._mend())

    async def _join(self) -> None:
        await self._peers.look()
        await self._engine.run(prune)
        self._nobody_was_serving = not self._peers.alive
        self._joined = True

    async def _mend(self) -> None:
        async with self._mending:
            since, begun = self._services.away_since, self._outages.begun
            if since is None or not self._online:
                return
            try:
                await self._make_up(since)
            except Exception as error:
                if self._outages.failed(error):
                    return
            if self._outages.begun != begun:  # Another began meanwhile, and will be made up for in its turn.
                self._services.away_since = self._clock.now()
                return
            self._outages.end()
        await self._timers.fire()

    async def _make_up(self, since: float) -> None:
        """First the DMs that were missed, and then the time."""
        if not self._joined:
            await self._join()
        elif self._outages.cannot_save:
            await self._peers.look()  # A commit whose answer was lost may have left posts to send.
            self._backlog.expect_missed()  # Another worker's unsaved DMs are only in the history.
        await self._owed.run()
        await self._backlog.take_all()
        if self._nobody_was_serving or self._clock.now() - since > BLIP_SECONDS:
            tables = await self._engine.run(lambda job: job.tables.on_the_clock())
            await asyncio.gather(*(self._give_time_back(table_id, since) for table_id in tables))
        self._nobody_was_serving = False

    async def _give_time_back(self, table_id: str, since: float) -> None:
        with self._outages.containing_faults():
            await self._engine.run(partial(_time_back, table_id, since))


async def _time_back(table_id: str, since: float, job: Job) -> None:
    """Once for an outage, however many workers went through it."""
    first = await seen.mark_unless_since(job.connection, f"time back {table_id}", job.now, since)
    if first and (table := await job.tables.get(table_id)):
        async with OpenTable[Any](job, table) as open_table:
            flow.give_time_back(open_table)
