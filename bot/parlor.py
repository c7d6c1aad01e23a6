"""The core as an adapter sees it. One Parlor serves one platform."""

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncEngine

from bot import catalog
from bot.chat.events import Message, Person, Reply, Request, Role
from bot.chat.members import Members
from bot.chat.platform import Platform, Post
from bot.chat.screen import Form
from bot.contests import timed_round
from bot.core.game import Game
from bot.core.job import BackgroundSearch, Job, Services
from bot.features import installation
from bot.runtime import pruning
from bot.runtime.engine import Engine
from bot.runtime.inbound.inbox import Inbox
from bot.runtime.outages import Outages
from bot.runtime.outbound.sender import Sender
from bot.runtime.retry_queue import RetryQueue
from bot.runtime.timers import Timers
from bot.support.clock import Clock
from bot.support.searches import Searcher
from bot.support.tasks import Tasks
from bot.table import seating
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
        scheduled_jobs = {
            **pruning.SCHEDULED_JOBS,
            **catalog.SCHEDULED_JOBS,
            **seating.SCHEDULED_JOBS,
        }
        for game in games:
            scheduled_jobs |= game.scheduled_jobs()
        members = Members(platform.capabilities.role_of, clock)
        self.services = services = Services(
            {g.name: g for g in games},
            catalog.command_groups(games),
            scheduled_jobs,
            lexicon,
            platform,
            new_seed,
            members,
            lambda table_id: self.outages.is_held(table_id),
        )
        self.database = database
        self.clock = clock
        self.tasks = Tasks()
        self.engine = engine = Engine(database, services, clock, self.tasks)
        self.sender = Sender(engine)
        self._searcher = searcher
        self.retries = RetryQueue(engine)
        self._inbox = Inbox(engine, self.retries)
        self.outages: Outages = Outages(engine, self._inbox, self.retries)
        self._timers = Timers(engine, self._inbox, self.outages)
        self.submit = self._inbox.submit
        self.watchers: list[Callable[[Sequence[Job]], None]] = []  # Each is given the jobs of every commit.
        engine.on_commit = self._committed

    async def start(self) -> None:
        """Sends what a former run left unsent. Call it once the platform takes posts, before any event."""
        await self.outages.start()

    def disconnected(self) -> None:
        """Holds every deadline, since DMs may be going unheard."""
        self.outages.disconnected()

    async def connected(self) -> None:
        """Reads the DMs that were missed, gives time back, and then lets deadlines fire."""
        await self.outages.connected()

    async def check_workers(self) -> None:
        """Keeps in touch with the other workers. Call it every second, where there can be any."""
        await self.outages.check_workers()

    def request(self, request: Request) -> Coroutine[Any, Any, Reply | Form]:
        """Answers a command, a button or a form, once its effect is saved."""
        return self._inbox.request(request)

    def message(self, message: Message) -> Coroutine[Any, Any, None]:
        """Takes a DM, an edit or a deletion. Any answer goes through the outbox."""
        return self._inbox.message(message)

    async def installed(self, server: str, channel: str | None) -> None:
        """`channel` is one in which the bot can say hello."""
        await self.retries.submit(partial(installation.installed, server, channel), about=server)

    async def greet(self, person: str) -> None:
        """Says hello by DM, to someone who has just installed the bot or first opened its DM."""
        await self.retries.submit(partial(installation.greet, person), about=person)

    async def role_changed(self, server: str, person: str, role: Role) -> None:
        await self.retries.submit(partial(installation.role_changed, server, person, role), about=server)

    async def renamed(self, server: str, person: Person) -> None:
        await self.retries.submit(partial(installation.renamed, server, person), about=server)

    async def reply_lost(self, request: Request) -> None:
        """The answer to this request did not reach its sender."""
        await self.retries.submit(partial(timed_round.reply_lost, request), about=request.person.id)

    async def channel_gone(self, channel: str) -> None:
        await self.retries.submit(partial(installation.channel_gone, channel))

    async def server_gone(self, server: str) -> None:
        await self.retries.submit(partial(installation.removed, server))

    async def serves_only(self, servers: Iterable[str]) -> None:
        """For a platform that can list every server that has the bot. Call it on each fresh connection."""
        await self.retries.submit(partial(installation.roll_call, frozenset(servers)))

    async def close(self) -> None:
        """Stops at once. Whatever is unsent or undone is in the database for the next start."""
        self._timers.cancel()
        await self.tasks.close()
        await self.engine.disconnect()
        await self.outages.sign_off(self.database)
        self._searcher.close()

    def _committed(self, posts: Mapping[str, Post], jobs: Sequence[Job]) -> None:
        for job in jobs:
            if job.adopted:
                self.sender.add(job.adopted, maybe_sent=True)
            for subject in job.cancelled_searches:
                self.tasks.spawn(self._searcher.cancel(subject))
            for background_search in job.searches:
                self.tasks.spawn(self._run_search(background_search))
        self.sender.add(posts)
        for watcher in self.watchers if jobs else ():
            watcher(jobs)
        if dues := [due for job in jobs for due in job.dues]:
            self._timers.wake_by(min(dues))

    async def _run_search(self, background_search: BackgroundSearch) -> None:
        search, then = background_search
        found = await self._searcher.run(search)
        try:
            await self.engine.run(lambda job: then(job, found), about=search.person)
        except Exception as error:
            self.engine.log_fault(error)
