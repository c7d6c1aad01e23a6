"""A DM's way to the database, and what its sender is told if it does not get there."""

import secrets
from contextlib import suppress
from functools import partial

from bot.chat.events import Message
from bot.chat.platform import Post
from bot.chat.screen import Screen, notice
from bot.chat.tidying import tidy_message
from bot.core.job import Job, Services
from bot.runtime.engine import AlreadySeen, Engine
from bot.runtime.health.outages import Outages
from bot.runtime.health.owed import Owed
from bot.runtime.health.peers import Peers
from bot.runtime.inbound import dms
from bot.runtime.inbound.backlog import Backlog
from bot.runtime.inbound.floods import Floods
from bot.runtime.timers import Timers
from bot.storage import floods
from bot.storage.outage_reason import outage_reason
from bot.support.clock import Clock
from bot.support.tasks import Tasks

NOT_SAVED = notice("That was not saved, because something went wrong on my side. Please try it again.")
_NOT_SAVED_YET = notice("That is not saved yet. I will answer it as soon as I can, so do not send it again.")


class Inbox:
    def __init__(
        self,
        engine: Engine,
        services: Services,
        clock: Clock,
        tasks: Tasks,
        outages: Outages,
        owed: Owed,
        peers: Peers,
        timers: Timers,
    ) -> None:
        self._engine = engine
        self._services = services
        self._clock = clock
        self._outages = outages
        self._owed = owed
        self._timers = timers
        self.floods = Floods(services.platform.capabilities.events_a_minute)
        self.backlog = Backlog(engine, services.platform, clock, tasks, outages, owed, peers, self._save)

    async def take(self, message: Message) -> None:
        person = message.person.id
        if not self.floods.admits(person, self._clock.now()):
            await self._refuse_flood(message)
            return
        try:
            if self.backlog.holds_up(person) or not dms.is_plain(message):
                await self.backlog.take_in_turn(message)
            else:
                await self._save(message)
        except Exception as error:
            self._outages.failed(error)
            self.backlog.keep(message)
            await self._tell_at_once(person, _NOT_SAVED_YET)

    async def _save(self, message: Message) -> None:
        """Raises only if the database fails."""
        key, person, run = message.key, message.person.id, self._engine.run
        try:
            step = partial(dms.receive, message=tidy_message(message, self._services.lexicon))
            if dms.is_plain(message):
                await run(step, key=key, person=person, shared_lock=True)
            else:
                await self._services.members.answering(partial(run, step, key=key, person=person))
        except AlreadySeen:
            pass
        except Exception as error:
            if outage_reason(error):
                raise
            await self._refuse_faulty(message, error)

    async def _refuse_faulty(self, message: Message, error: Exception) -> None:
        self._outages.failed(error)
        self._timers.examine(message.person.id, None)
        await self._never_take(message)
        await self._tell_at_once(message.person.id, NOT_SAVED)

    async def _refuse_flood(self, message: Message) -> None:
        """One answer and one record do for all that they send in the rest of the minute."""

        async def record(job: Job) -> None:
            if await floods.record(job.connection, message):
                job.post(Post(message.person.id, self.floods.refusal))

        if self.floods.is_first(message):
            await self._owed.insist(record)
            await self._never_take(message)

    async def _never_take(self, message: Message) -> None:
        """Uses up its key, since it is still in the history, and its event may come again."""

        async def nothing(_job: Job) -> None:
            pass

        await self._owed.insist(nothing, key=message.key)

    async def _tell_at_once(self, person: str, screen: Screen) -> None:
        """Past the outbox, which may be what is failing."""
        with suppress(Exception):
            await self._services.platform.send(Post(person, screen), secrets.token_hex(12), None)
