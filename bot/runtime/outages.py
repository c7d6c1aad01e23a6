"""Decides when the bot has heard everything, which is the only time that a deadline may fire.

The bot is in one of three states.

**Serving.** Deadlines fire. A connection can go silent without closing, so a deadline first needs the answer
to a ping that was sent after its window shut. The ping goes during the wait for stragglers, so a healthy
connection delays nothing.

**Outage.** No deadline or scheduled job fires, and a DM is not too late however late it is. The bot starts
in this state, and returns to it when:

- the adapter reports its connection lost, or a ping gets no answer;
- the database fails, or a transaction stalls;
- another worker dies, perhaps holding a DM;
- the process itself was suspended.

The outage ends once the connection and the database both work. Every table in play is then *held*.

**Catching up.** The held tables wait, and so do scheduled jobs, which may close a contest. The inbox reads
each player's missed DMs from the platform's history, and handles them. When it has done so for all of a
table's players, or has given up, the table is told of the outage, gets its time back and is released.

Where workers take events side by side, each tells the others which tables and whose DMs it is holding
(`bot.storage.holds`). It says nothing during an outage, and they then take it to be holding everyone's.

`_recover` takes every step that it can towards serving, and is tried again until nothing is held.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.core import stranded
from bot.core.job import Job
from bot.core.open_table import STRAGGLER_SECONDS, OpenTable
from bot.runtime import pruning
from bot.runtime.engine import Engine
from bot.runtime.inbound import history
from bot.runtime.inbound.inbox import GIVE_UP_SECONDS, Inbox
from bot.runtime.retry_queue import RetryQueue
from bot.storage import holds, seen
from bot.support.clock import Alarm, within
from bot.table import flow

log = logging.getLogger(__name__)

RETRY_SECONDS = 2
PING_SECONDS = 5
BLIP_SECONDS = 3  # A shorter outage, in which nothing was lost, changes no deadline.
_SIGN_OFF_SECONDS = 2


class _Hold(Struct):
    people: list[str]
    since: float
    restarted: bool  # No worker was serving before this one, so the outage began earlier than `since`.


class Outages:
    on_resume: Callable[[], Awaitable[None]]  # Called whenever more deadlines may be free to fire.

    def __init__(self, engine: Engine, inbox: Inbox, retries: RetryQueue) -> None:
        self._engine = engine
        self._clock = engine.clock
        self._capabilities = engine.services.platform.capabilities
        self._inbox = inbox
        self._retries = retries
        self.cannot_save = False
        self._since: float | None = 0  # When the outage under way began.
        self._begun = 0  # How many outages have begun, counting those that began during another.
        self._holds: dict[str, _Hold] = {}
        self._started = False
        self._restarted = True
        self._connected = False
        self._silent = False  # The adapter thinks that it is connected, but the last ping got no answer.
        self._pinging = False
        self._heard_until = -inf  # When the last ping to be answered was sent.
        self._failed_at = -inf  # When the database last failed.
        self._recovering = asyncio.Lock()
        self._retry: Alarm | None = None
        engine.on_database_failure = self._database_failed
        engine.on_worker_death = self._worker_died
        inbox.on_hold = self._dm_held

    @property
    def under_way(self) -> bool:
        return self._since is not None

    @property
    def catching_up(self) -> bool:
        return bool(self._holds)

    @property
    def heard_until(self) -> float:
        """Outside an outage, every DM that was sent before this moment has arrived."""
        return self._heard_until if self._capabilities.ping else inf

    def is_held(self, table_id: str) -> bool:
        return self._since is not None or table_id in self._holds

    async def start(self) -> None:
        """If the database fails, recovery finishes this later."""
        self._since = self._clock.now()
        try:
            await self._start()
        except Exception:
            if not self.cannot_save:
                raise

    def disconnected(self) -> None:
        self._connected = False
        self._begin(self._clock.now())

    async def connected(self) -> None:
        if self._silent or not self._connected:
            self._connected, self._silent, self._heard_until = True, False, self._clock.now()
            self._inbox.expect_missed()
        await self._recover()

    def suspended(self, since: float) -> None:
        self._begin(since)
        self._engine.tasks.spawn(self._recover())

    def ping_unless_heard(self, moment: float) -> None:
        """Sets about proving that the connection was alive at that moment, which has passed."""
        if self.heard_until < moment and self._connected and not self._pinging:
            self._pinging = True
            self._engine.tasks.spawn(self._ping())

    async def check_workers(self) -> None:
        """Renews this worker's holds, takes over dead workers' posts, and fires others' deadlines."""
        if self._started and not self.cannot_save:
            check = partial(self._engine.run, shared_lock=True)
            try:
                await asyncio.gather(check(self._renew_holds), check(self._adopt_posts))
            except Exception as error:
                self._engine.log_fault(error)
            await self.on_resume()

    async def sign_off(self, database: AsyncEngine) -> None:
        """Tells the other workers that this one has stopped, and so is not cut off and still taking DMs."""
        if self._engine.workers.together:
            with suppress(Exception):
                async with asyncio.timeout(_SIGN_OFF_SECONDS), database.begin() as connection:
                    await holds.drop(connection, [self._engine.workers.me])

    def _begin(self, since: float) -> None:
        self._begun += 1
        self._since = since if self._since is None else min(self._since, since)

    def _database_failed(self, reason: str, since: float) -> None:
        self._begin(since)
        self._failed_at = self._clock.now()
        if self._engine.workers.others:  # The DMs that they could not save are only in the history.
            self._inbox.expect_missed()
        if not self.cannot_save:
            self.cannot_save = True
            log.error("Cannot save: %s. Check the database and its disk. Games wait until it works.", reason)
        self._try_again_soon()

    def _worker_died(self) -> None:
        self._inbox.expect_missed()
        self.suspended(self._clock.now())

    async def _dm_held(self) -> None:
        self._try_again_soon()
        await self._tell_workers()

    async def _tell_workers(self) -> None:
        if self._engine.workers.together and not self.under_way:
            try:
                await self._engine.run(self._renew_holds, shared_lock=True)
            except Exception as error:
                self._engine.log_fault(error)

    async def _renew_holds(self, job: Job) -> None:
        """Also gives up on the workers that have long been silent, unless the database was to blame."""
        workers = self._engine.workers
        if self.under_way or not workers.together:
            return
        held = self._inbox.holds() | {table_id: hold.since for table_id, hold in self._holds.items()}
        await holds.replace(job.connection, self._engine.platform_name, workers.me, held)
        silences = {worker: abs(job.now - each.heard_until) for worker, each in workers.summaries.items()}
        gone = [worker for worker, seconds in silences.items() if seconds > GIVE_UP_SECONDS]
        if gone and job.now - self._failed_at > GIVE_UP_SECONDS:
            await holds.drop(job.connection, gone)

    async def _ping(self) -> None:
        assert self._capabilities.ping
        sent_at, begun = self._clock.now(), self._begun
        try:
            async with within(self._clock, PING_SECONDS):
                await self._capabilities.ping()
        except Exception:
            if not self._connected:  # The adapter has noticed by itself, but later.
                self._begin(sent_at)
            elif not self._silent and self._begun == begun:
                log.warning("The connection has gone silent. Games wait until it is back.")
                self._silent = True
                self._begin(sent_at)
                if self._capabilities.reconnect:
                    self._engine.tasks.spawn(self._capabilities.reconnect())
            answered = False
        else:
            self._heard_until, answered = max(self._heard_until, sent_at), True
        self._pinging = False
        if not self._silent:
            await self.on_resume()
        elif answered and self._connected:
            await self.connected()
        else:
            self._try_again_soon()

    def _try_again_soon(self) -> None:
        def try_again() -> None:
            self._retry = None
            if self._silent:
                self.ping_unless_heard(inf)
            else:
                self._engine.tasks.spawn(self._recover())

        self._retry = self._retry or self._clock.call_at(self._clock.now() + RETRY_SECONDS, try_again)

    async def _recover(self) -> None:
        async with self._recovering:
            if self._silent or not self._connected:
                return
            try:
                if self._since is not None:
                    await self._end_outage(self._since)
                    await self._tell_workers()
                await asyncio.gather(
                    *map(self._release, list(self._holds)), self._inbox.catch_up(self._inbox.behind)
                )
            except Exception as error:
                self._engine.log_fault(error)
            await self._tell_workers()
            if self._since is not None or self._holds or self._inbox.behind:
                self._try_again_soon()
        await self.on_resume()

    async def _start(self) -> None:
        await self._engine.run(self._adopt_posts, shared_lock=True)
        await self._engine.run_or_log(pruning.prune)
        workers = self._engine.workers
        self._started, self._restarted = True, workers.others.isdisjoint(workers.summaries)

    async def _adopt_posts(self, job: Job) -> None:
        job.adopted = await self._engine.workers.adopt_posts(job.connection)

    async def _end_outage(self, since: float) -> None:
        """Raises if the database still fails."""
        begun = self._begun
        if not self._started:
            await self._start()
        elif self.cannot_save:  # A commit whose answer was lost may have left posts to send.
            await self._engine.run(self._adopt_posts, shared_lock=True)
        await self._retries.run()
        for table in await self._engine.run_or_log(history.tables_in_play) or []:
            # A deadline that nobody has fired shows an earlier outage, whose workers may all have died since.
            began = min(since, (table.deadline or inf) + STRAGGLER_SECONDS)
            self._holds.setdefault(
                table.id, _Hold([seat.id for seat in table.people], began, self._restarted)
            )
        await self._inbox.list_unread()
        if self._begun == begun:  # Otherwise another outage has begun meanwhile, and goes on.
            if self.cannot_save:
                log.info("The database works again.")
            self._since, self.cannot_save, self._restarted = None, False, False

    async def _release(self, table_id: str) -> None:
        hold = self._holds[table_id]
        if await self._inbox.catch_up(hold.people) and self._since is None:
            unheard = frozenset(self._inbox.unheard.intersection(hold.people))
            if hold.restarted or unheard or self._clock.now() - hold.since > BLIP_SECONDS:
                give = partial(self._give_time_back, table_id, hold, unheard)
                await self._engine.run_or_log(give, about=table_id)
            self._inbox.unheard.difference_update(hold.people)
            del self._holds[table_id]

    async def _give_time_back(self, table_id: str, hold: _Hold, unheard: frozenset[str], job: Job) -> None:
        """Once for an outage, however many workers went through it."""
        table = await job.tables.get(table_id)
        if table is None or table.over or not table.timed or stranded.is_stranded(table):
            return
        if await seen.mark_again(job.connection, f"time back {table_id}", job.now, unless_since=hold.since):
            flow.give_time_back(job.track(OpenTable[Any](job, table)), unheard)
