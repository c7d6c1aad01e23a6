"""The core as an adapter sees it. One Parlor serves one platform."""

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncEngine

from bot.catalog import command_groups
from bot.chat.events import Message, Reply, Request
from bot.chat.members import Members
from bot.chat.platform import Platform, Post
from bot.chat.screen import Form, notice
from bot.chat.tidying import tidy_request
from bot.core.game import Game
from bot.core.invocation import invoke
from bot.core.job import BackgroundSearch, Job, Services
from bot.features import installation, night
from bot.runtime import pruning
from bot.runtime.engine import AlreadySeen, Engine
from bot.runtime.health.outages import Outages
from bot.runtime.health.owed import Owed
from bot.runtime.health.peers import Peers
from bot.runtime.inbound.inbox import NOT_SAVED, Inbox
from bot.runtime.outbound.sender import Sender
from bot.runtime.recovery import Recovery
from bot.runtime.timers import Timers
from bot.support.clock import Clock
from bot.support.searches import Searcher
from bot.support.tasks import Tasks
from bot.table import delivery
from games.words.lexicon import Lexicon


class Parlor:
    def __init__(
        self,
        database: AsyncEngine,
        games: Sequence[Game[Any]],
        lexicon: Lexicon,
        platform: Platform,
        clock: Clock,
        new_seed: Callable[[], int],
        searcher: Searcher,
    ) -> None:
        scheduled_jobs = {**pruning.SCHEDULED_JOBS, **installation.SCHEDULED_JOBS, **night.SCHEDULED_JOBS}
        for game in games:
            scheduled_jobs |= game.scheduled_jobs()
        members = Members(platform.capabilities.role_of or platform.capabilities.is_member, clock)
        self.services = services = Services(
            {g.name: g for g in games},
            command_groups(games),
            scheduled_jobs,
            lexicon,
            platform,
            new_seed,
            members,
        )
        self.database = database
        self.clock = clock
        self.tasks = tasks = Tasks()
        self.engine = engine = Engine(database, services, clock, tasks, self._committed)
        self.sender = Sender(engine, platform, clock, tasks)
        self.outages = outages = Outages(engine, services, clock, retry=self._mend_soon)
        self._searcher = searcher
        self._timers = timers = Timers(engine, services, clock, tasks, outages)
        self._owed = owed = Owed(engine, outages)
        peers = Peers(engine)
        self._inbox = inbox = Inbox(engine, services, clock, tasks, outages, owed, peers, timers)
        self._recovery = Recovery(engine, services, clock, tasks, outages, owed, peers, inbox.backlog, timers)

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
        step = partial(invoke, request=tidy_request(request, self.services.lexicon))
        try:
            return await self.services.members.answering(partial(self.engine.run, step, key=request.key))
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

    def _committed(self, posts: Mapping[str, Post], jobs: Sequence[Job]) -> None:
        for job in jobs:
            self.sender.add(job.adopted)
            for subject in job.cancelled_searches:
                self.tasks.spawn(self._searcher.cancel(subject))
            for background_search in job.searches:
                self.tasks.spawn(self._run_search(background_search))
        self.sender.add(posts)
        if dues := [due for job in jobs for due in job.dues]:
            self._timers.wake_by(min(dues))

    async def _run_search(self, background_search: BackgroundSearch) -> None:
        search, then = background_search
        found = await self._searcher.run(search)
        try:
            await self.engine.run(lambda job: then(job, found))
        except Exception as error:
            self.outages.failed(error)
