"""What one job may use inside its transaction, and what it leaves to be done after the commit."""

import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat import paging
from bot.chat.members import Members
from bot.chat.platform import Capabilities, Platform, Post
from bot.chat.screen import Button, Screen
from bot.commands.declaration import Group
from bot.storage import scheduled_jobs
from bot.storage.servers import ServerSettings
from bot.storage.tables import TableStore
from bot.support.searches import Search
from games.words.lexicon import Lexicon

if TYPE_CHECKING:
    from bot.core.game import Game
    from bot.core.links import Links

ScheduledJob = Callable[["Job", str], Awaitable[None]]
BackgroundSearch = tuple[Search[Any], Callable[["Job", Any], Awaitable[None]]]


class Saveable(Protocol):
    async def save(self) -> None: ...


@dataclass
class Services:
    """What every job on one platform shares."""

    games: Mapping[str, Game[Any]]
    groups: Mapping[str, Group]
    scheduled_jobs: Mapping[str, ScheduledJob]
    lexicon: Lexicon
    platform: Platform
    new_seed: Callable[[], int]
    members: Members
    is_held: Callable[[str], bool]  # Given a table's id: see Job.interrupted.
    links: Links | None = None  # Makes links to the page, where one is served.
    # Given a person, a server, a contest's game and an edition: whether an open page of theirs shows that.
    is_on_page: Callable[[str, str, str, int], bool] = lambda *_: False

    @property
    def offered(self) -> list[Game[Any]]:
        return [game for game in self.games.values() if game.offered]

    @property
    def slash_commands(self) -> list[Group]:
        return [group for group in self.groups.values() if group.offered]


class Job(Struct):
    """One event's work. It may be run again if its transaction fails, so it acts only through these."""

    services: Services
    connection: AsyncConnection
    tables: TableStore
    now: float
    posts: list[Post] = []
    pages: dict[str, Sequence[Screen]] = {}  # Of long screens, to be stored by key.
    dues: list[float] = []  # When the timers must next wake.
    sent: list[str] = []  # The nonces of posts that leave the outbox.
    adopted: Mapping[str, Post] = {}  # Unsent posts from the outbox that this worker is to send.
    searches: list[BackgroundSearch] = []
    cancelled_searches: list[str] = []  # Their subjects.
    settings: dict[str, ServerSettings] = {}  # Of each server that this job has read.
    open_tables: list[Saveable] = []  # Tracked, and not yet saved.
    on_page: str | None = None  # The person whose page this job's event came from.
    page_posts: list[Post] = []  # Would-be DMs to people who play on a page. They never enter the outbox.
    outdated: list[str] = []  # The people whose contests have moved on, so that their pages must look again.

    @property
    def capabilities(self) -> Capabilities:
        return self.services.platform.capabilities

    def track[Opened: Saveable](self, open_table: Opened) -> Opened:
        """Has the table saved at the end of the enclosing `atomic` block, or else of the job."""
        self.open_tables.append(open_table)
        return open_table

    async def save_tables(self, first: int = 0) -> None:
        while len(self.open_tables) > first:
            await self.open_tables.pop(first).save()

    def atomic(self) -> _Atomic:
        """If the block raises, as with a Refusal, its posts, searches and changes to tables are dropped.

        That holds for the tables that are tracked inside the block. Rows that the block has written by itself
        stay, so a handler refuses before it writes any.
        """
        return _Atomic(self)

    def interrupted(self, table_id: str) -> bool:
        """Whether an outage is holding the table's clock, so that its deadline may yet be put back."""
        return self.services.is_held(table_id)

    def post(self, post: Post) -> None:
        if paging.weight(post.screen) > self.capabilities.max_length:
            prefix = paging.key_prefix(post.to, at_table=bool(post.table))
            post = replace(post, screen=self.fitted(post.screen, prefix))
        self.posts.append(post)

    def fitted(self, screen: Screen, prefix: str) -> Screen:
        """The screen, or its first page if it is too long for one message. `prefix` starts the pages' key."""
        max_length = self.capabilities.max_length
        if paging.weight(screen) <= max_length:
            return screen
        return self.pages[self._store_pages(screen, prefix)][0]

    def behind(self, label: str, screen: Screen, prefix: str = "") -> Button:
        """A button that shows this screen privately. `prefix` is from `paging.key_prefix`."""
        return paging.button_to(label, self._store_pages(screen, prefix))

    async def schedule(self, name: str, subject: str, due: float) -> None:
        """Has the scheduled job of that name run on the subject, in place of any earlier such request.

        The subject's first word is the server, table or person that the job is about, and is what it locks.
        A job with an empty subject has the whole platform to itself.
        """
        await scheduled_jobs.schedule(self.connection, self.capabilities.name, name, subject, due)
        self.dues.append(due)

    async def cancel(self, name: str, subject: str) -> None:
        await scheduled_jobs.take(self.connection, self.capabilities.name, name, subject)

    def background_search[T](self, search: Search[T], then: Callable[[Job, T], Awaitable[None]]) -> None:
        """After the commit, runs a slow search in another process, and then a job with what it found.

        A search is lost if the bot dies, so schedule a job to repeat one that matters.
        """
        self.searches.append((search, then))

    def cancel_search(self, subject: str) -> None:
        self.cancelled_searches.append(subject)

    def _store_pages(self, screen: Screen, prefix: str) -> str:
        key = prefix + secrets.token_hex(8)
        self.pages[key] = paging.paginate(screen, self.capabilities.max_length, key)
        return key


class _Atomic:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._tracked, self._page_posts = len(job.open_tables), len(job.page_posts)
        self._before = job.posts[:], job.searches[:], job.cancelled_searches[:], dict(job.pages)

    async def __aenter__(self) -> None:
        pass

    async def __aexit__(self, failure: type[BaseException] | None, *_: object) -> None:
        job = self._job
        if failure is None:
            await job.save_tables(self._tracked)
        else:
            del job.open_tables[self._tracked :], job.page_posts[self._page_posts :]
            job.posts, job.searches, job.cancelled_searches, job.pages = self._before
