"""Takes each person's DMs, commands, presses and forms to the engine, one at a time and in the order sent.

A person is *behind* while some DM of theirs may be unhandled: their history has not been read since an
outage, or a DM is in their backlog. Whatever they send next first tries to catch them up. If that fails,
a DM joins the backlog and a request is refused, so that neither overtakes the earlier DM.

With several workers there is one rule more. If another worker may be holding an earlier DM of a person's
(`held_elsewhere`), this one reads their history before it runs any event or deadline of theirs.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from math import inf
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import Struct

from bot.chat.events import Message, Reply, Request
from bot.chat.platform import Post, TryLater
from bot.chat.screen import Form, Screen, notice
from bot.chat.tidying import tidy_message, tidy_request
from bot.core.invocation import invoke
from bot.core.job import Job
from bot.core.open_table import STRAGGLER_SECONDS
from bot.runtime import broken
from bot.runtime.engine import AlreadySeen, Engine, WorkerDied
from bot.runtime.inbound import dms, history
from bot.runtime.inbound.floods import Floods
from bot.runtime.retry_queue import RetryQueue
from bot.storage.holds import EVERYONE
from bot.storage.workers import Workers
from bot.support.backoff import backoff
from bot.support.clock import within

log = logging.getLogger(__name__)

GIVE_UP_SECONDS = 120  # How long a history that fails is asked for again, or a silent worker waited for.
_HISTORY_SECONDS = 30  # For one try, with a second more for every ten people who queue for the platform.
_LARGEST_BACKLOG = 10_000
_SLOW_SECONDS = 0.5  # A DM that takes longer to save counts as held.

ALREADY_HANDLED = Reply(notice("I have that already."))
_NOT_SAVED = notice("That was not saved, because something went wrong on my side. Please try it again.")
_NOT_SAVED_YET = notice("That is not saved yet. I will answer it as soon as I can, so do not send it again.")
_STILL_READING = notice(
    "That was not saved, because I am still fetching any DMs that you sent while I was away. "
    "Your game is waiting for them, so please try again in a moment."
)


type _Work[T] = Callable[[Job], Awaitable[T]]


class _HeldElsewhere(Exception):
    """A person's job was not run, since another worker may be holding an earlier DM of theirs."""


class _Failures(Struct):
    """Of the tries in a row at reading one person's history."""

    count: int = 0
    next_try: float = 0


async def held_elsewhere(workers: Workers, job: Job, people: Collection[str], before: float = inf) -> bool:
    """Whether another worker may be holding a DM that one of the people sent before that moment."""
    renewed_by = job.now - STRAGGLER_SECONDS
    return await workers.another_may_hold_dm(job.connection, people, before, renewed_by=renewed_by)


class Inbox:
    on_hold: Callable[[], Awaitable[None]]  # Called when a DM is left in the backlog.

    def __init__(self, engine: Engine, retries: RetryQueue) -> None:
        self._engine = engine
        self._services = engine.services
        self._clock = engine.clock
        self._retries = retries
        self._floods = Floods(engine.services.platform.capabilities.events_a_minute)
        self._locks = WeakValueDictionary[str, asyncio.Lock]()  # Of the people who have an event under way.
        self._backlog: dict[str, dict[str, Message]] = {}  # By person, and then by key.
        self._under_way: dict[object, tuple[Message, float]] = {}  # Each DM, and when it came.
        self._unread: dict[str, float] = {}  # When each person's history was found to need reading.
        self._failures = LRUCache[str, _Failures](_LARGEST_BACKLOG)
        self._gaps, self._gaps_listed = 1, 0  # Until a gap's players are listed, anyone may be behind.
        self._listing = asyncio.Lock()
        self.unheard: set[str] = set()  # The people whose history was given up on.

    async def message(self, message: Message) -> None:
        """Takes a DM, an edit or a deletion. Any answer goes through the outbox."""
        person = message.person.id
        if not self._floods.admits(person, self._clock.now()):
            if self._floods.is_first(message):
                await self._retries.submit(partial(self._floods.record, message))
                await self._retries.submit(_nothing, key=message.key)
            return
        self._under_way[turn := object()] = message, self._clock.now()
        try:
            async with self._locks.setdefault(person, asyncio.Lock()):
                try:
                    if not self._is_behind(person):
                        await self._save(message)
                        return
                    may_catch_up = True
                except Exception as error:
                    may_catch_up = isinstance(error, WorkerDied | _HeldElsewhere)
                self._backlog.setdefault(person, {})[message.key] = message
                if may_catch_up and await self._catch_up(person):
                    return
                if sum(map(len, self._backlog.values())) > _LARGEST_BACKLOG:
                    del self._backlog[person][message.key]
                    self.expect_missed()
        finally:
            del self._under_way[turn]
        await self.on_hold()
        await self._tell_at_once(person, _NOT_SAVED_YET)

    async def request(self, request: Request) -> Reply | Form:
        """Answers a command, a button or a form, once its effect is saved."""
        work = partial(invoke, request=tidy_request(request, self._services.lexicon))
        return await self.submit(
            work, request.key, request.person.id, request.channel, about=request.server or request.table
        )

    async def submit[T](
        self,
        work: _Work[T],
        key: str,
        person: str,
        channel: str | None,
        *,
        about: str | None = None,
        shared_lock: bool = False,
    ) -> T | Reply:
        """Runs a person's event in its turn, and gives its result or else a Reply that says why not."""
        if not self._floods.admits(person, self._clock.now()):
            return Reply(self._floods.refusal, refused=True)
        async with self._locks.setdefault(person, asyncio.Lock()):
            try:
                from_history = False
                while await self._catch_up(person, from_history=from_history):
                    checked = work if from_history else self._unless_held(work, person)
                    try:
                        return await self._engine.run(
                            checked, key=key, person=person, about=about, shared_lock=shared_lock
                        )
                    except WorkerDied:
                        pass
                    except _HeldElsewhere:
                        from_history = True
                is_reading = from_history or person in self._unread
                return Reply(_STILL_READING if is_reading else _NOT_SAVED, refused=True)
            except AlreadySeen:
                return ALREADY_HANDLED
            except Exception as error:
                if self._engine.log_fault(error):
                    await self._retries.submit(partial(broken.examine, person, channel))
                return Reply(_NOT_SAVED, refused=True)

    def expect_missed(self) -> None:
        """Has every player's history read again. Call it when a gap ends, before any event that follows."""
        self._gaps += 1

    @property
    def behind(self) -> set[str]:
        return self._backlog.keys() | self._unread.keys()

    def holds(self) -> dict[str, float]:
        """For each person, and for EVERYONE else, the moment from which their DMs may be unhandled here."""
        now = self._clock.now()
        moments = [(EVERYONE, now), *self._unread.items()]
        moments += ((person, dm.at) for person, backlog in self._backlog.items() for dm in backlog.values())
        for dm, came_at in self._under_way.values():
            moments.append((dm.person.id, dm.at) if now - came_at > _SLOW_SECONDS else (EVERYONE, came_at))
        return dict(sorted(moments, reverse=True))  # The earliest for each name comes last.

    def busy(self, people: Iterable[str]) -> list[str]:
        """Those of the people who have an event on its way to the engine."""
        return [person for person in people if person in self._locks or person in self._backlog]

    async def catch_up(self, people: Iterable[str], *, from_history: bool = False) -> bool:
        """Handles all that these people have sent so far. False if any of them is still behind."""

        async def in_turn(person: str) -> bool:
            async with self._locks.setdefault(person, asyncio.Lock()):
                return await self._catch_up(person, from_history=from_history)

        return all(await asyncio.gather(*map(in_turn, people)))

    async def list_unread(self) -> None:
        """After a gap, finds whose history has to be read."""
        async with self._listing:
            if (gaps := self._gaps) != self._gaps_listed:
                tables = await self._engine.run_or_log(history.tables_in_play) or []
                now = self._clock.now()
                self._unread = {seat.id: now for table in tables for seat in table.people}
                self._failures.clear()
                self.unheard -= self._unread.keys()
                self._gaps_listed = gaps

    def _is_behind(self, person: str) -> bool:
        return person in self._backlog or person in self._unread or self._gaps != self._gaps_listed

    def _unless_held[T](self, work: _Work[T], person: str, sent_at: float = inf) -> _Work[T]:
        """The work, made to raise _HeldElsewhere if it might overtake a DM that another worker has."""
        if not (workers := self._engine.workers).together:
            return work

        async def checked(job: Job) -> T:
            if await held_elsewhere(workers, job, [person], sent_at):
                raise _HeldElsewhere
            return await work(job)

        return checked

    async def _catch_up(self, person: str, *, from_history: bool = False) -> bool:
        """The caller holds the person's lock. False if their history or the database fails.

        With `from_history`, their history is read even if this worker knows of no gap.
        """
        try:
            while from_history or self._is_behind(person):
                await self.list_unread()
                try:
                    heard = (from_history or person in self._unread) and await self._read_history(person)
                    if not heard and (from_history or person in self._unread):
                        return False
                    backlog, from_history = self._backlog.get(person, {}), False
                    for message in sorted(backlog.values(), key=lambda message: message.at):
                        await self._save(message, after_history=heard)
                        del backlog[message.key]
                    self._backlog.pop(person, None)
                except WorkerDied:
                    pass
                except _HeldElsewhere:
                    from_history = True
        except Exception as error:
            self._engine.log_fault(error)
            return False
        return True

    async def _read_history(self, person: str) -> bool:
        """Adds the DMs that were missed to the backlog. False if that fails, for now or for good."""
        failures, gaps = self._failures.get(person) or _Failures(), self._gaps_listed
        if (now := self._clock.now()) < failures.next_try:
            return False
        table = await self._look(person, lambda job: job.tables.of_person(person))
        try:
            async with within(self._clock, _HISTORY_SECONDS + len(self._unread) / 10):
                found = await history.read(self._services.platform, table, person, now)
        except Exception as error:
            log.warning("Could not read the DMs of %s: %s", person, str(error) or "no answer")
            wait = backoff(self._clock, failures.count + 1, longest=15)
            next_try = self._clock.now() + max(wait, error.seconds if isinstance(error, TryLater) else 0)
            found, self._failures[person] = None, _Failures(failures.count + 1, next_try)
            if next_try < self._unread.get(person, inf) + GIVE_UP_SECONDS:
                return False
        else:
            self._failures.pop(person, None)
        if found:
            await self._retries.run()  # It may hold the record of a DM that was refused.
            found = await self._look(person, partial(history.unhandled, found))
        if found:
            self._backlog[person] = {dm.key: dm for dm in found} | self._backlog.get(person, {})
        if gaps == self._gaps_listed and person in self._unread:  # No other gap has been listed meanwhile.
            del self._unread[person]
            if found is None:
                self.unheard.add(person)
        return found is not None

    async def _look[T](self, person: str, read: _Work[T]) -> T | None:
        """None after a fault. With the shared lock, a gap's many reads go in few transactions."""
        try:
            return await self._engine.run(read, person=person, shared_lock=True)
        except Exception as error:
            self._log_or_raise(error)
            return None

    def _log_or_raise(self, error: Exception) -> None:
        """Logs a fault, and raises whatever only means that the job is to be run again."""
        if isinstance(error, WorkerDied | _HeldElsewhere) or not self._engine.log_fault(error):
            raise error

    async def _save(self, message: Message, *, after_history: bool = False) -> None:
        """Raises only WorkerDied, _HeldElsewhere and the database's errors."""
        person = message.person.id
        try:
            work = partial(dms.receive, message=tidy_message(message, self._services.lexicon))
            checked = work if after_history else self._unless_held(work, person, message.at)
            shared_lock = self._engine.workers.several and dms.is_plain(message)
            await self._engine.run(checked, key=message.key, person=person, shared_lock=shared_lock)
        except AlreadySeen:
            pass
        except Exception as error:
            self._log_or_raise(error)
            # Its key is used up, since the DM is still in the history and its sender is told to repeat it.
            await self._retries.submit(partial(broken.examine, person, None), key=message.key)
            await self._tell_at_once(person, _NOT_SAVED)

    async def _tell_at_once(self, person: str, screen: Screen) -> None:
        """Goes past the outbox, which may be what is failing."""
        with suppress(Exception):
            await self._services.platform.send(Post(person, screen), secrets.token_hex(12), None)


async def _nothing(_job: Job) -> None:
    """Uses up the key of a DM that was refused, since its event may come again."""
