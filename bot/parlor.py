"""The core as an adapter sees it. One Parlor serves one platform."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncEngine

from bot import dms, recovery, timers
from bot.catalog import command_groups
from bot.clock import Clock
from bot.courier import Courier, Post
from bot.engine import AlreadySeen, Engine
from bot.errands import Searcher
from bot.events import Message, Reply, Request
from bot.phrases import tidy_person
from bot.screen import Form, notice
from bot.sender import Sender
from bot.storage import outbox
from bot.storage.database import trouble
from bot.table import delivery
from bot.table.game import Game
from bot.tasks import Tasks
from bot.turn import take_turn
from bot.work import Errand, House, Work
from games.words.lexicon import Lexicon

log = logging.getLogger(__name__)
E = TypeVar("E", Request, Message)

BLIP_SECONDS = 3  # A shorter gap is not an outage.
_RETRY_SECONDS = 5
_NOT_SAVED = notice("That was not saved, because something went wrong on my side. Please try it again.")


def secret_seed() -> int:
    return secrets.randbits(63)


class Parlor:
    def __init__(
        self,
        database: AsyncEngine,
        games: Sequence[Game[Any]],
        lexicon: Lexicon,
        courier: Courier,
        clock: Clock,
        new_seed: Callable[[], int],
        searcher: Searcher,
    ) -> None:
        chores = {"prune": timers.prune} | {
            name: run for game in games for name, run in game.chores().items()
        }
        self.house = House(
            {g.name: g for g in games}, command_groups(games), chores, lexicon, courier, new_seed
        )
        self.database = database
        self.clock = clock
        self._searcher = searcher
        self.tasks = Tasks()
        self.engine = Engine(database, self.house, clock, self.tasks, self._committed)
        self._sender = Sender(self.engine, courier, clock, self.tasks)
        self._timers = timers.Timers(self.engine, self.house, clock, self.tasks, self._failed)
        self._recovering = asyncio.Lock()
        self._retrying = False

    async def start(self) -> None:
        """Sends what a former run left unsent. Call it once the courier works, before any event."""
        platform = self.house.courier.traits.platform
        self._sender.add(await self.engine.run(lambda work: outbox.unsent(work.connection, platform)))
        await self.engine.run(timers.prune)

    def disconnected(self) -> None:
        """Holds every deadline, since DMs may be going unheard."""
        if self.house.away_since is None:
            self.house.away_since = self.clock.now()

    async def connected(self) -> None:
        """Reads the DMs that were missed, gives tables their time back, and only then lets deadlines fire."""
        async with self._recovering:
            if self.house.away_since is None:
                return
            try:
                seats = await self.engine.run(recovery.open_seats)
                missed = await recovery.missed_messages(self.house.courier, seats, self.clock.now())
                await asyncio.gather(*map(self._receive, missed))
                if self.clock.now() - self.house.away_since > BLIP_SECONDS:
                    tables = await self.engine.run(lambda work: work.tables.on_the_clock())
                    await asyncio.gather(*(self.engine.run(partial(recovery.time_back, t)) for t in tables))
            except Exception as error:
                if self._failed(error):
                    return
            self.house.away_since = None
        await self._timers.fire()

    async def request(self, request: Request) -> Reply | Form:
        """Answers a command, a button or a form, once its effect is saved."""
        job = partial(take_turn, request=self._tidied(request))
        try:
            return await self.engine.run(job, key=request.key)
        except AlreadySeen:
            return Reply(notice("I have that already."))
        except Exception as error:
            self._failed(error)
            return Reply(_NOT_SAVED)

    async def message(self, message: Message) -> None:
        """Takes a DM, an edit or a deletion. Any answer goes through the outbox."""
        try:
            await self._receive(message)
        except Exception as error:
            self._failed(error)
            with suppress(Exception):
                await self.house.courier.send(
                    Post(message.person.id, _NOT_SAVED), secrets.token_hex(12), None
                )

    async def channel_gone(self, channel: str) -> None:
        await self.engine.run(partial(delivery.channel_gone, channel))

    async def server_gone(self, server: str) -> None:
        await self.engine.run(partial(delivery.server_gone, server))

    async def close(self) -> None:
        """Stops at once. Whatever is unsent or undone is in the database for the next start."""
        self._timers.cancel()
        await self.tasks.close()
        self._searcher.close()

    async def _receive(self, message: Message) -> None:
        with suppress(AlreadySeen):
            job = partial(dms.receive, message=self._tidied(message))
            await self.engine.run(job, key=message.key, person=message.person.id)

    def _tidied(self, event: E) -> E:
        return replace(event, person=tidy_person(event.person, self.house.lexicon))

    def _committed(self, posts: Mapping[str, Post], works: Sequence[Work]) -> None:
        self._sender.add(posts)
        if dues := [due for work in works for due in work.dues]:
            self._timers.wake_by(min(dues))
        for work in works:
            for errand in work.errands:
                self.tasks.spawn(self._run_errand(errand))

    async def _run_errand(self, errand: Errand) -> None:
        search, then = errand
        found = await self._searcher.run(search)
        await self.engine.run(lambda work: then(work, found))

    def _failed(self, error: Exception) -> bool:
        """Logs the error. A database that is failing is an outage like any other, and gives True."""
        reason = trouble(error)
        if reason is None:
            log.error("An event could not be handled", exc_info=error)
            return False
        self.disconnected()
        if not self._retrying:
            self._retrying = True
            log.error("Cannot save: %s. Free some space or mend the disk; games wait until then.", reason)
            self.clock.call_at(self.clock.now() + _RETRY_SECONDS, self._retry)
        return True

    def _retry(self) -> None:
        self._retrying = False
        self.tasks.spawn(self.connected())
