"""The core as an adapter sees it. One Parlor serves one platform."""

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncEngine

from bot import installation, night, pruning
from bot.catalog import command_groups
from bot.clock import Clock
from bot.courier import Courier, Post
from bot.engine import AlreadySeen, Engine
from bot.errands import Searcher
from bot.events import Message, Reply, Request
from bot.inbox import NOT_SAVED, Inbox
from bot.members import Members
from bot.outages import Outages
from bot.owed import Owed
from bot.peers import Peers
from bot.recovery import Recovery
from bot.screen import Form, notice
from bot.sender import Sender
from bot.table import delivery
from bot.table.game import Game
from bot.tasks import Tasks
from bot.tidying import tidy_request
from bot.timers import Timers
from bot.turn import take_turn
from bot.work import Errand, House, Work
from games.words.lexicon import Lexicon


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
        chores = {**pruning.CHORES, **installation.CHORES, **night.CHORES}
        for game in games:
            chores |= game.chores()
        members = Members(courier.traits.is_member, clock)
        self.house = house = House(
            {g.name: g for g in games}, command_groups(games), chores, lexicon, courier, new_seed, members
        )
        self.database = database
        self.clock = clock
        self.tasks = tasks = Tasks()
        self.engine = engine = Engine(database, house, clock, tasks, self._committed)
        self.sender = Sender(engine, courier, clock, tasks)
        self.outages = outages = Outages(engine, house, clock, retry=self._mend_soon)
        self._searcher = searcher
        self._timers = timers = Timers(engine, house, clock, tasks, outages)
        self._owed = owed = Owed(engine, outages)
        peers = Peers(engine)
        self._inbox = inbox = Inbox(engine, house, clock, tasks, outages, owed, peers, timers)
        self._recovery = Recovery(engine, house, clock, tasks, outages, owed, peers, inbox.backlog, timers)

    async def start(self) -> None:
        """Sends what a former run left unsent. Call it once the courier works, before any event."""
        await self._recovery.start()

    def disconnected(self) -> None:
        """Holds every deadline, since DMs may be going unheard."""
        self._recovery.disconnected()

    async def connected(self) -> None:
        """Makes up for the time away, and then lets deadlines fire."""
        await self._recovery.connected()

    async def patrol(self) -> None:
        """Takes over from any other worker that has died. Call it every second, where there can be others."""
        await self._recovery.patrol()

    async def request(self, request: Request) -> Reply | Form:
        """Answers a command, a button or a form, once its effect is saved."""
        if not self._inbox.floods.admits(request.person.id, self.clock.now()):
            return Reply(self._inbox.floods.refusal)
        job = partial(take_turn, request=tidy_request(request, self.house.lexicon))
        try:
            return await self.house.members.answering(partial(self.engine.run, job, key=request.key))
        except AlreadySeen:
            return Reply(notice("I have that already."))
        except Exception as error:
            if not self.outages.failed(error):
                self._timers.examine(request.person.id, request.channel)
            return Reply(NOT_SAVED)

    def message(self, message: Message) -> Coroutine[Any, Any, None]:
        """Takes a DM, an edit or a deletion. Any answer goes through the outbox."""
        return self._inbox.take(message)

    async def installed(self, server: str, channel: str | None) -> None:
        """`channel` is one in which the bot can say hello."""
        await self._owed.insist(partial(installation.installed, server, channel))

    async def greet(self, person: str) -> None:
        """Says hello by DM, to someone who has just installed the bot or first opened its DM."""
        await self._owed.insist(partial(installation.greet, person))

    async def channel_gone(self, channel: str) -> None:
        await self._owed.insist(partial(delivery.channel_gone, channel))

    async def server_gone(self, server: str) -> None:
        await self._owed.insist(partial(installation.removed, server))

    async def serves_only(self, servers: Iterable[str]) -> None:
        """For a platform that can list every server that has the bot. Call it on each fresh connection."""
        await self._owed.insist(partial(installation.roll_call, frozenset(servers)))

    async def close(self) -> None:
        """Stops at once. Whatever is unsent or undone is in the database for the next start."""
        self._timers.cancel()
        await self.tasks.close()
        await self.engine.disconnect()
        self._searcher.close()

    def _mend_soon(self) -> None:
        self._recovery.mend_soon()

    def _committed(self, posts: Mapping[str, Post], works: Sequence[Work]) -> None:
        for work in works:
            self.sender.add(work.adopted)
            for errand in work.errands:
                self.tasks.spawn(self._run_errand(errand))
        self.sender.add(posts)
        if dues := [due for work in works for due in work.dues]:
            self._timers.wake_by(min(dues))

    async def _run_errand(self, errand: Errand) -> None:
        search, then = errand
        found = await self._searcher.run(search)
        try:
            await self.engine.run(lambda work: then(work, found))
        except Exception as error:
            self.outages.failed(error)
