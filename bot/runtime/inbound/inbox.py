"""Takes each person's DMs, commands, presses and forms to the engine, one at a time and in the order sent.

A person is *behind* while some DM of theirs may be unhandled: their history has not been read since an
outage, or a DM is in their backlog. Whatever they send next first tries to catch them up. If that fails,
a DM joins the backlog and a request is refused, so that neither overtakes the earlier DM.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from msgspec import Struct

from bot.chat.events import Message, Reply, Request
from bot.chat.platform import Post, TryLater
from bot.chat.screen import Form, Screen, notice
from bot.chat.tidying import tidy_message, tidy_request
from bot.core.invocation import invoke
from bot.core.job import Job
from bot.runtime import broken
from bot.runtime.engine import AlreadySeen, Engine, WorkerDied
from bot.runtime.inbound import dms, history
from bot.runtime.inbound.floods import Floods
from bot.runtime.retry_queue import RetryQueue
from bot.support.backoff import backoff
from bot.support.clock import within

log = logging.getLogger(__name__)

GIVE_UP_SECONDS = 120  # How long a history that fails is asked for again.
_HISTORY_SECONDS = 30  # For one try, with a second more for every ten people who queue for the platform.
_LARGEST_BACKLOG = 10_000

ALREADY_HANDLED = Reply(notice("I have that already."))
_NOT_SAVED = notice("That was not saved, because something went wrong on my side. Please try it again.")
_NOT_SAVED_YET = notice("That is not saved yet. I will answer it as soon as I can, so do not send it again.")
_STILL_READING = notice(
    "That was not saved, because I am still fetching any DMs that you sent while I was away. "
    "Your game is waiting for them, so please try again in a moment."
)


class _Unread(Struct):
    """The tries so far at reading one person's history."""

    listed_at: float  # When the gap's players were listed.
    failures: int = 0
    next_try: float = 0


class Inbox:
    def __init__(self, engine: Engine, retries: RetryQueue) -> None:
        self._engine = engine
        self._services = engine.services
        self._clock = engine.clock
        self._retries = retries
        self._floods = Floods(engine.services.platform.capabilities.events_a_minute)
        self._locks = WeakValueDictionary[str, asyncio.Lock]()  # Of the people who have an event under way.
        self._backlog: dict[str, dict[str, Message]] = {}  # By person, and then by key.
        self._unread: dict[str, _Unread] = {}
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
        async with self._locks.setdefault(person, asyncio.Lock()):
            try:
                if not self._is_behind(person):
                    await self._save(message)
                    return
                may_catch_up = True
            except Exception as error:
                may_catch_up = isinstance(error, WorkerDied)
            self._backlog.setdefault(person, {})[message.key] = message
            if may_catch_up and await self._catch_up(person):
                return
            if sum(map(len, self._backlog.values())) > _LARGEST_BACKLOG:
                del self._backlog[person][message.key]
                self.expect_missed()
        await self._tell_at_once(person, _NOT_SAVED_YET)

    async def request(self, request: Request) -> Reply | Form:
        """Answers a command, a button or a form, once its effect is saved."""
        step = partial(invoke, request=tidy_request(request, self._services.lexicon))
        return await self.submit(
            step, request.key, request.person.id, request.channel, about=request.server or request.table
        )

    async def submit[T](
        self,
        step: Callable[[Job], Awaitable[T]],
        key: str,
        person: str,
        channel: str | None,
        *,
        about: str | None = None,
        shared_lock: bool = False,
    ) -> T | Reply:
        """Runs a person's event in its turn, and gives its result or else a Reply that says why not."""
        if not self._floods.admits(person, self._clock.now()):
            return Reply(self._floods.refusal)
        async with self._locks.setdefault(person, asyncio.Lock()):
            try:
                while await self._catch_up(person):
                    with suppress(WorkerDied):
                        return await self._engine.run(
                            step, key=key, person=person, about=about, shared_lock=shared_lock
                        )
                return Reply(_STILL_READING if person in self._unread else _NOT_SAVED)
            except AlreadySeen:
                return ALREADY_HANDLED
            except Exception as error:
                if self._engine.log_fault(error):
                    await self._retries.submit(partial(broken.examine, person, channel))
                return Reply(_NOT_SAVED)

    def expect_missed(self) -> None:
        """Has every player's history read again. Call it when a gap ends, before any event that follows."""
        self._gaps += 1

    @property
    def behind(self) -> set[str]:
        return self._backlog.keys() | self._unread.keys()

    def busy(self, people: Iterable[str]) -> list[str]:
        """Those of the people who have an event on its way to the engine."""
        return [person for person in people if person in self._locks]

    async def catch_up(self, people: Iterable[str]) -> bool:
        """Handles all that these people have sent so far. False if any of them is still behind."""

        async def in_turn(person: str) -> bool:
            async with self._locks.setdefault(person, asyncio.Lock()):
                return await self._catch_up(person)

        return all(await asyncio.gather(*map(in_turn, people)))

    async def list_unread(self) -> None:
        """After a gap, finds whose history has to be read."""
        async with self._listing:
            if (gaps := self._gaps) != self._gaps_listed:
                tables = await self._engine.run_or_log(history.players) or {}
                now = self._clock.now()
                self._unread = {person: _Unread(now) for each in tables.values() for person in each}
                self.unheard -= self._unread.keys()
                self._gaps_listed = gaps

    def _is_behind(self, person: str) -> bool:
        return person in self._backlog or person in self._unread or self._gaps != self._gaps_listed

    async def _catch_up(self, person: str) -> bool:
        """The caller holds the person's lock. False if their history or the database fails."""
        try:
            while self._is_behind(person):
                await self.list_unread()
                if (unread := self._unread.get(person)) and not await self._read_history(person, unread):
                    return False
                backlog = self._backlog.get(person, {})
                with suppress(WorkerDied):
                    for message in sorted(backlog.values(), key=lambda message: message.at):
                        await self._save(message)
                        del backlog[message.key]
                    self._backlog.pop(person, None)
        except Exception as error:
            self._engine.log_fault(error)
            return False
        return True

    async def _read_history(self, person: str, unread: _Unread) -> bool:
        """Adds the DMs that were missed to the backlog. False if the history is to be asked for again."""
        table = await self._engine.run_or_log(lambda job: job.tables.of_person(person), about=person)
        if table and table.timed and table.began_at > unread.listed_at:
            # Another worker has begun this step since the gap, so no DM for it was missed. No hold covers
            # the step either, so a DM that waited here for the history could be overtaken there.
            if self._unread.get(person) is unread:
                del self._unread[person]
            return True
        if (now := self._clock.now()) < unread.next_try:
            return False
        try:
            async with within(self._clock, _HISTORY_SECONDS + len(self._unread) / 10):
                found = await history.read(self._services.platform, table, person, now)
        except Exception as error:
            log.warning("Could not read the DMs of %s: %s", person, str(error) or "no answer")
            found, unread.failures = None, unread.failures + 1
            wait = backoff(self._clock, unread.failures, longest=15)
            unread.next_try = self._clock.now() + max(
                wait, error.seconds if isinstance(error, TryLater) else 0
            )
            if unread.next_try < unread.listed_at + GIVE_UP_SECONDS:
                return False
        if found:
            await self._retries.run()  # It may hold the record of a DM that was refused.
            found = await self._engine.run_or_log(partial(history.unhandled, found), about=person)
        if found is None:
            self.unheard.add(person)
        elif found:
            self._backlog[person] = {dm.key: dm for dm in found} | self._backlog.get(person, {})
        if self._unread.get(person) is unread:  # Otherwise another gap has been listed meanwhile.
            del self._unread[person]
        return True

    async def _save(self, message: Message) -> None:
        """Raises only WorkerDied and the database's errors."""
        person = message.person.id
        try:
            step = partial(dms.receive, message=tidy_message(message, self._services.lexicon))
            shared_lock = self._engine.workers.several and dms.is_plain(message)
            await self._engine.run(step, key=message.key, person=person, shared_lock=shared_lock)
        except AlreadySeen:
            pass
        except Exception as error:
            if isinstance(error, WorkerDied) or not self._engine.log_fault(error):
                raise
            # Its key is used up, since the DM is still in the history and its sender is told to repeat it.
            await self._retries.submit(partial(broken.examine, person, None), key=message.key)
            await self._tell_at_once(person, _NOT_SAVED)

    async def _tell_at_once(self, person: str, screen: Screen) -> None:
        """Goes past the outbox, which may be what is failing."""
        with suppress(Exception):
            await self._services.platform.send(Post(person, screen), secrets.token_hex(12), None)


async def _nothing(_job: Job) -> None:
    """Uses up the key of a DM that was refused, since its event may come again."""
