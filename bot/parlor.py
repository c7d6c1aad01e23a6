"""The core as an adapter sees it. One Parlor serves one platform."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncEngine

from bot import dms, installation, night, timers
from bot.catalog import command_groups
from bot.clock import Clock
from bot.courier import Courier, Post
from bot.engine import AlreadySeen, Engine
from bot.errands import Searcher
from bot.events import Message, Reply, Request
from bot.floods import Floods
from bot.members import Members
from bot.outages import Outages
from bot.phrases import tidy_person
from bot.screen import Form, Screen, notice
from bot.sender import Sender
from bot.table import delivery
from bot.table.game import Game
from bot.tasks import Tasks
from bot.turn import take_turn
from bot.work import Errand, House, Work
from games.words.lexicon import Lexicon

E = TypeVar("E", Request, Message)

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL refuses NUL, and half a pair cannot be encoded.
_NOT_SAVED = notice("That was not saved, because something went wrong on my side. Please try it again.")
_NOT_SAVED_YET = notice("That is not saved yet. I will answer it as soon as I can, so do not send it again.")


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
        chores = {"prune": timers.prune, **installation.CHORES, **night.CHORES}
        for game in games:
            chores |= game.chores()
        members = Members(courier.traits.is_member, clock)
        self.house = House(
            {g.name: g for g in games}, command_groups(games), chores, lexicon, courier, new_seed, members
        )
        self.database = database
        self.clock = clock
        self.tasks = Tasks()
        self.engine = Engine(database, self.house, clock, self.tasks, self._committed)
        self.sender = Sender(self.engine, courier, clock, self.tasks)
        self.outages = Outages(self.engine, self.house, clock, self.tasks, self._receive)
        self._searcher = searcher
        self._floods = Floods(courier.traits.events_a_minute)

    async def start(self) -> None:
        """Sends what a former run left unsent. Call it once the courier works, before any event."""
        await self.outages.start()

    def disconnected(self) -> None:
        """Holds every deadline, since DMs may be going unheard."""
        self.outages.disconnected()

    async def connected(self) -> None:
        """Makes up for the time away, and then lets deadlines fire."""
        await self.outages.connected()

    async def patrol(self) -> None:
        """Takes over from any other worker that has died. Call it every second, where there can be others."""
        await self.outages.patrol()

    async def request(self, request: Request) -> Reply | Form:
        """Answers a command, a button or a form, once its effect is saved."""
        if self._floods.excess(request.person.id, self.clock.now()):
            return Reply(self._too_fast())
        job = partial(take_turn, request=self._tidied(request))
        try:
            return await self.house.members.answering(partial(self.engine.run, job, key=request.key))
        except AlreadySeen:
            return Reply(notice("I have that already."))
        except Exception as error:
            self._failed(error, request.person.id, request.channel)
            return Reply(_NOT_SAVED)

    async def message(self, message: Message) -> None:
        """Takes a DM, an edit or a deletion. Any answer goes through the outbox."""
        if excess := self._floods.excess(message.person.id, self.clock.now()):
            if excess == 1:
                await self._tell_at_once(message, self._too_fast())
            return
        try:
            await self.outages.catch_up(message.person.id)
            await self._receive(message)
        except Exception as error:
            if waits := self._failed(error, message.person.id, None):
                self.outages.unsaved.append(message)
            await self._tell_at_once(message, _NOT_SAVED_YET if waits else _NOT_SAVED)

    async def installed(self, server: str, channel: str | None) -> None:
        """`channel` is one in which the bot can say hello."""
        await self.outages.insist(partial(installation.installed, server, channel))

    async def greet(self, person: str) -> None:
        """Says hello by DM, to someone who has just installed the bot or first opened its DM."""
        await self.outages.insist(partial(installation.greet, person))

    async def channel_gone(self, channel: str) -> None:
        await self.outages.insist(partial(delivery.channel_gone, channel))

    async def server_gone(self, server: str) -> None:
        await self.outages.insist(partial(installation.removed, server))

    async def serves_only(self, servers: Iterable[str]) -> None:
        """For a platform that can list every server that has the bot. Call it on each fresh connection."""
        await self.outages.insist(partial(installation.roll_call, frozenset(servers)))

    async def close(self) -> None:
        """Stops at once. Whatever is unsent or undone is in the database for the next start."""
        self.outages.timers.cancel()
        await self.tasks.close()
        await self.engine.disconnect()
        self._searcher.close()

    async def _receive(self, message: Message) -> None:
        with suppress(AlreadySeen):
            job = partial(dms.receive, message=self._tidied(message))
            run = partial(
                self.engine.run, job, key=message.key, person=message.person.id, light=dms.is_plain(message)
            )
            await self.house.members.answering(run)

    def _failed(self, error: Exception, person: str, channel: str | None) -> bool:
        """True if the database is to blame."""
        outage = self.outages.failed(error)
        if not outage:
            self.tasks.spawn(self.outages.timers.examine(person, channel))
        return outage

    async def _tell_at_once(self, message: Message, screen: Screen) -> None:
        """Past the outbox, for a DM that has not reached the database."""
        with suppress(Exception):
            await self.house.courier.send(Post(message.person.id, screen), secrets.token_hex(12), None)

    def _too_fast(self) -> Screen:
        limit = self._floods.limit
        return notice(f"I take {limit} messages a minute from one person, so not that one. Wait a moment.")

    def _tidied(self, event: E) -> E:
        person = tidy_person(event.person, self.house.lexicon)
        if isinstance(event, Message):
            return replace(event, person=person, text=event.text and _storable(event.text))
        given = {name: _storable(v) if isinstance(v, str) else v for name, v in event.given.items()}
        return replace(event, person=person, line=_storable(event.line), given=given)

    def _committed(self, posts: Mapping[str, Post], works: Sequence[Work]) -> None:
        for work in works:
            self.sender.add(work.adopted)
            for errand in work.errands:
                self.tasks.spawn(self._run_errand(errand))
        self.sender.add(posts)
        if dues := [due for work in works for due in work.dues]:
            self.outages.timers.wake_by(min(dues))

    async def _run_errand(self, errand: Errand) -> None:
        search, then = errand
        found = await self._searcher.run(search)
        try:
            await self.engine.run(lambda work: then(work, found))
        except Exception as error:
            self.outages.failed(error)


def _storable(text: str) -> str:
    return _UNSTORABLE.sub(" ", text)
