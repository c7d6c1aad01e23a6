"""What one job may use inside its transaction, and what it leaves to be done after the commit."""

import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat import paging
from bot.chat.members import Members
from bot.chat.picture import Picture
from bot.chat.platform import Capabilities, Platform, Post
from bot.chat.screen import Button, Screen
from bot.commands.declaration import Group
from bot.storage import scheduled_jobs
from bot.storage.servers import ServerSettings
from bot.storage.tables import TableStore
from games.words.lexicon import Lexicon

if TYPE_CHECKING:
    from bot.core.game import Game

T = TypeVar("T")
ScheduledJob = Callable[["Job", str], Awaitable[None]]
BackgroundSearch = tuple[Callable[[], Any], Callable[["Job", Any], Awaitable[None]]]


@dataclass
class Services:
    """What every job on one platform shares."""

    games: Mapping[str, "Game[Any]"]
    groups: Mapping[str, Group]
    scheduled_jobs: Mapping[str, ScheduledJob]
    lexicon: Lexicon
    platform: Platform
    new_seed: Callable[[], int]
    members: Members
    away_since: float | None = 0  # Set during an outage, and until it has been made up for.

    @property
    def offered(self) -> list["Game[Any]"]:
        return [game for game in self.games.values() if game.offered]

    @property
    def slash_commands(self) -> list[Group]:
        return [group for group in self.groups.values() if group.offered]


class Job(Struct):
    services: Services
    connection: AsyncConnection
    tables: TableStore
    now: float
    posts: list[Post] = []
    books: dict[str, Sequence[Screen]] = {}
    dues: list[float] = []
    sent: list[str] = []  # The nonces of posts that leave the outbox.
    adopted: Mapping[str, Post] = {}  # Posts that this worker is to send.
    searches: list[BackgroundSearch] = []
    picture: Picture | None = None  # The first that it shows.
    choices: dict[str, ServerSettings] = {}  # Of each server that this job has read.

    @property
    def capabilities(self) -> Capabilities:
        return self.services.platform.capabilities

    def post(self, post: Post) -> None:
        screen = self.fitted(post.screen)
        self.posts.append(post if screen is post.screen else replace(post, screen=screen))

    def fitted(self, screen: Screen, prefix: str = "") -> Screen:
        """The screen, or its first page if it is too long for one message. `prefix` starts the pages' key."""
        self.picture = self.picture or screen.picture
        max_length = self.capabilities.max_length
        if paging.weight(screen) <= max_length:
            return screen
        return self.books[self._shelve(screen, prefix)][0]

    def behind(self, label: str, screen: Screen) -> Button:
        """A button that shows this screen privately."""
        return paging.turn_to(label, self._shelve(screen))

    async def schedule(self, chore: str, subject: str, due: float) -> None:
        await scheduled_jobs.schedule(self.connection, self.capabilities.name, chore, subject, due)
        self.dues.append(due)

    async def cancel(self, chore: str, subject: str) -> None:
        await scheduled_jobs.take(self.connection, self.capabilities.name, chore, subject)

    def background_search(self, search: Callable[[], T], then: Callable[["Job", T], Awaitable[None]]) -> None:
        """After the commit, runs a slow search in another process, and then a job with what it found.

        `search` must pickle. An errand dies with the bot, so schedule a chore to repeat one that matters.
        """
        self.searches.append((search, then))

    def _shelve(self, screen: Screen, prefix: str = "") -> str:
        key = prefix + secrets.token_hex(8)
        self.books[key] = paging.paginate(screen, self.capabilities.max_length, key)
        return key
