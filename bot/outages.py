"""Notices an outage, of the platform, the database or another worker, and makes up for it."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

from bot import recovery
from bot.clock import Clock
from bot.engine import Engine
from bot.events import Message
from bot.storage.trouble import trouble
from bot.tasks import Tasks
from bot.timers import Timers, prune
from bot.work import House, Work

log = logging.getLogger(__name__)

BLIP_SECONDS = 3  # A shorter gap is not an outage.
RETRY_SECONDS = 2
HISTORY_TRIES = 8
_MOST_UNSAVED = 10_000
# A worker that is missing for fewer rounds may only be reconnecting, and keeps its posts.
PATROLS_OF_GRACE = 4


class Outages:
    def __init__(
        self,
        engine: Engine,
        house: House,
        clock: Clock,
        tasks: Tasks,
        receive: Callable[[Message], Awaitable[None]],
    ) -> None:
        self._engine = engine
        self._house = house
        self._clock = clock
        self._tasks = tasks
        self._receive = receive
        self.timers = Timers(engine, house, clock, tasks, self.failed)
        self.cannot_save = False
        self.unsaved: deque[Message] = deque(maxlen=_MOST_UNSAVED)  # DMs that wait for the database.
        self._owed: deque[Callable[[Work], Awaitable[None]]] = deque()
        self._insisting = asyncio.Lock()
        self._online = False
        self._joined = False
        self._was_down = True
        self._mending = asyncio.Lock()
        self._retrying = False
        self._gaps = 0
        self._others: deque[set[int]] = deque(maxlen=PATROLS_OF_GRACE)

    async def start(self) -> None:
        """If the database fails, this is finished as part of making up for that."""
        try:
            await self._join()
        except Exception as error:
            if not trouble(error):
                raise
            self.failed(error)
        self._house.away_since = self._clock.now()

    async def catch_up(self, person: str) -> None:
        """Takes their DMs that wait for the database, so that a new one does not overtake them."""
        for message in [message for message in self.unsaved if message.person.id == person]:
            await self._alone(self._receive(message))

    async def insist(self, job: Callable[[Work], Awaitable[None]]) -> None:
        """For news that nobody will send again. If the database fails, the job waits for it, in order."""
        self._owed.append(job)
        try:
            await self._run_owed()
        except Exception as error:
            self.failed(error)

    def disconnected(self) -> None:
        self._online = False
        self._hold_deadlines()

    async def connected(self) -> None:
        self._online = True
        await self._mend()

    async def patrol(self) -> None:
        """Takes over the posts and deadlines of a worker that has died, and reads the DMs that it dropped."""
        if self.cannot_save or not self._others:
            return
        try:
            await self._adopt()
        except Exception as error:
            self.failed(error)
            return
        if len(self._others) > 1 and self._others[-2] - self._others[-1]:
            self._hold_deadlines()
            self._tasks.spawn(self._mend())
        else:
            await self.timers.fire()

    def failed(self, error: Exception) -> bool:
        """Logs the error. A database that is failing is an outage like any other, and gives True."""
        reason = trouble(error)
        if reason is None:
            self._engine.tally["faults"] += 1
            log.error("An event could not be handled", exc_info=error)
            return False
        self._hold_deadlines()
        if not self.cannot_save:
            self.cannot_save = True
            log.error("Cannot save: %s. Check the database and its disk. Games wait until it works.", reason)
        if not self._retrying:
            self._retrying = True
            self._clock.call_at(self._clock.now() + RETRY_SECONDS, self._retry)
        return True

    async def _join(self) -> None:
        await self._adopt()
        await self._engine.run(prune)
        # Workers that are running have been serving the tables, which therefore lost no time.
        self._was_down = not self._others[-1]
        self._joined = True

    async def _run_owed(self) -> None:
        async with self._insisting:
            while self._owed:
                await self._alone(self._engine.run(self._owed[0]))
                self._owed.popleft()

    def _hold_deadlines(self) -> None:
        self._gaps += 1
        if self._house.away_since is None:
            self._house.away_since = self._clock.now()

    def _retry(self) -> None:
        self._retrying = False
        self._tasks.spawn(self._mend())

    async def _mend(self) -> None:
        """Reads the DMs that were missed, gives tables their time back, and only then lets deadlines fire."""
        async with self._mending:
            since, gaps = self._house.away_since, self._gaps
            if since is None or not self._online:
                return
            try:
                await self._make_up(since)
            except Exception as error:
                if self.failed(error):
                    return
            if self._gaps != gaps:  # Another outage began meanwhile, and its end will be made up for too.
                self._house.away_since = self._clock.now()
                return
            if self.cannot_save:
                self.cannot_save = False
                log.info("The database works again.")
            self._house.away_since = None
        await self.timers.fire()

    async def _make_up(self, since: float) -> None:
        run = self._engine.run
        if not self._joined:
            await self._join()
        elif self.cannot_save:  # A commit may have gone through although its answer was lost.
            await self._adopt()
        await self._run_owed()
        await self._read_dms(await run(recovery.open_seats), tries=1)
        if self._was_down or self._clock.now() - since > BLIP_SECONDS:
            tables = await run(lambda work: work.tables.on_the_clock())
            jobs = (partial(recovery.time_back, table, since) for table in tables)
            await asyncio.gather(*(self._alone(run(job)) for job in jobs))
        self._was_down = False

    async def _read_dms(self, seats: recovery.Wanted, tries: int) -> None:
        """Any that the platform fails to give are asked for again later, and no table waits for that."""
        missed, unread = await recovery.missed_messages(self._house.courier, seats, self._clock)
        unsaved = list(self.unsaved)
        in_order = sorted(missed + unsaved, key=lambda message: message.at)
        await asyncio.gather(*(self._alone(self._receive(message)) for message in in_order))
        taken = set(unsaved)
        self.unsaved = deque((dm for dm in self.unsaved if dm not in taken), _MOST_UNSAVED)
        if unread and tries < HISTORY_TRIES:
            again = self._clock.now() + RETRY_SECONDS**tries
            people = {seat.id for seat, _ in unread}
            self._clock.call_at(again, lambda: self._tasks.spawn(self._read_again(people, tries + 1)))

    async def _alone(self, step: Awaitable[None]) -> None:
        """One DM or table that the bot cannot handle must not cost the others their recovery."""
        try:
            await step
        except Exception as error:
            if trouble(error):
                raise
            self.failed(error)

    async def _read_again(self, people: set[str], tries: int) -> None:
        try:
            seats = await self._engine.run(recovery.open_seats)
            await self._read_dms([(seat, since) for seat, since in seats if seat.id in people], tries)
        except Exception as error:
            self.failed(error)

    async def _adopt(self) -> None:
        crew = self._engine.crew

        async def adopt(work: Work) -> set[int]:
            others = await crew.others(work.connection)
            work.adopted = await crew.adopt(work.connection, others.union(*self._others))
            return others

        self._others.append(await self._engine.run(adopt, light=True))
