"""Every open page of one platform in this process, and the news that each of them needs.

Whoever moves is answered at once, and so is everyone at a table that has moved on. Small changes, such as
another player's count of words, give way to moves, so on a busy bot several go in one frame.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from time import perf_counter
from typing import Any, cast

from cachetools import FIFOCache
from msgspec import Raw, Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.platform import Post
from bot.core.job import Job
from bot.core.links import Links
from bot.core.open_table import OpenTable
from bot.pages.linking import with_link_commands
from bot.pages.page import Page, Socket
from bot.parlor import Parlor
from bot.storage.table_model import Table
from bot.storage.table_reads import TableReader, decode_table
from bot.storage.tables import TableStore
from bot.support.tasks import Tasks

_DRAWN_TOGETHER = 4
_PATIENCE = 12  # Small changes give way to this many times the other work that they find waiting.
_LONGEST_REST = 0.05


class Changes(Struct, frozen=True):
    """What one commit did that a page may show. It can be sent to another worker as JSON."""

    saved: list[Raw]  # Tables.
    removed: list[str]
    seated: list[str]  # The people who have taken a seat.
    posts: list[Post]
    outdated: list[str] = []  # The people whose contests have moved on.


class _Index:
    """Pages by a key, such as their person."""

    def __init__(self) -> None:
        self._pages: dict[str, list[Page]] = {}

    def __getitem__(self, key: str | None) -> Sequence[Page]:
        return self._pages.get(key or "", ())

    def move(self, page: Page, old: str | None, new: str | None) -> None:
        if old:
            self._pages[old].remove(page)
            if not self._pages[old]:
                del self._pages[old]
        if new:
            self._pages.setdefault(new, []).append(page)

    def every(self) -> list[Page]:
        return [page for pages in self._pages.values() for page in pages]


class _Queue:
    """Pages that wait to be drawn, the longest waiting first. A page that waits misses nothing."""

    def __init__(self, tasks: Tasks, patience: float) -> None:
        self._tasks, self._patience = tasks, patience
        self._pages: OrderedDict[Page, None] = OrderedDict()
        self._is_drawing = False

    def add(self, page: Page) -> None:
        self._pages[page] = None
        if not self._is_drawing:
            self._is_drawing = True
            self._tasks.spawn(self._draw())

    async def _draw(self) -> None:
        """A few at a time, so that on a busy bot a verdict need not wait for those who watch."""
        drawn = 0
        await asyncio.sleep(0)
        while self._pages:
            drawn += self._pages.popitem(last=False)[0].refresh()
            if drawn == _DRAWN_TOGETHER and self._pages:
                drawn = 0
                await self._give_way()
        self._is_drawing = False

    async def _give_way(self) -> None:
        """This is about the processor, so it keeps real time whatever the clock."""
        began = perf_counter()
        await asyncio.sleep(0)
        if self._patience:
            await asyncio.sleep(min(_LONGEST_REST, self._patience * (perf_counter() - began)))


class Pages:
    def __init__(self, parlor: Parlor, links: Links) -> None:
        self.parlor = parlor
        self.links = parlor.services.links = links
        parlor.services.is_on_page = self._shows_edition
        parlor.services.groups = with_link_commands(parlor.services)
        self.reader = TableReader(parlor.database)
        self.by_person, self.by_channel, self.by_table = _Index(), _Index(), _Index()
        self.share: Callable[[Changes], None] | None = None  # Tells the other workers of a commit.
        self.is_closed = False
        self._opened = FIFOCache[tuple[str, int], OpenTable[Any]](maxsize=64)
        self._urgent, self._minor = _Queue(parlor.tasks, 0), _Queue(parlor.tasks, _PATIENCE)
        parlor.watchers.append(self._committed)

    def connect(self, socket: Socket) -> Page | None:
        """None while the bot is starting, or is cut off. The browser tries again."""
        return None if self.parlor.outages.under_way else Page(self, socket)

    def open_to_draw(self, table: Table) -> OpenTable[Any]:
        """It has no database and is never changed, so the pages at one table share it."""
        key, parlor = (table.id, table.version), self.parlor
        if (open_table := self._opened.get(key)) is None:
            job = Job(parlor.services, cast(AsyncConnection, None), cast(TableStore, None), 0)
            self._opened[key] = open_table = OpenTable(job, table)
        open_table.job.now = parlor.clock.now()
        return open_table

    def apply(self, changes: Changes) -> None:
        """Takes a commit of this worker's, or of another's."""
        for table in map(decode_table, changes.saved):
            for page in self.by_table[table.id]:
                moved_on = page.table is None or _has_moved_on(page.table, table)
                page.table_saved(table)
                (self._urgent if moved_on else self._minor).add(page)
            if not table.over:
                self._look_again(page for page in self.by_channel[table.channel] if page.is_free_for(table))
        for table_id in changes.removed:
            self._look_again(self.by_table[table_id])
        for person in changes.seated:
            self._look_again(self.by_person[person])
        for person in changes.outdated:
            for page in self.by_person[person]:
                page.outdate()
                self._urgent.add(page)
        for post in changes.posts:
            self.tell(post)

    def tell(self, post: Post) -> None:
        """Offers a post to the pages of its person, or of its channel."""
        for page in self.by_person[post.only or post.to] or self.by_channel[post.only or post.to]:
            page.tell(post)
            self._urgent.add(page)

    def look_again(self) -> None:
        """For when changes may have gone unheard."""
        for page in self.by_person.every():
            page.outdate()
        self._look_again(self.by_person.every())

    async def close(self) -> None:
        """Seats stay on their pages, which connect again to the next process."""
        self.is_closed = True
        for page in self.by_person.every():
            page.socket.close()
        await self.reader.close()

    def _shows_edition(self, person: str, server: str, game: str, edition: int) -> bool:
        return any(page.shows_edition(server, game, edition) for page in self.by_person[person])

    def _committed(self, jobs: Sequence[Job]) -> None:
        store, posts = jobs[0].tables, [post for job in jobs for post in job.page_posts]
        outdated = [person for job in jobs for person in job.outdated]
        if not (store.changed or store.seated or posts or outdated):
            return
        saved = [Raw(data) for data in store.changed.values() if data]
        removed = [table_id for table_id, data in store.changed.items() if not data]
        changes = Changes(saved, removed, list(store.seated), posts, outdated)
        for table in store.saved():
            if self.by_table[table.id]:
                self.open_to_draw(table)  # While its state is still decoded.
        self.apply(changes)
        if self.share:
            self.share(changes)

    def _look_again(self, pages: Iterable[Page]) -> None:
        for page in pages:
            page.must_look = True
            self._urgent.add(page)


def _has_moved_on(before: Table, table: Table) -> bool:
    """A step counts from when it has reached the channel, which starts its clock."""
    return table.over or table.stop != before.stop or table.deadline not in (None, before.deadline)
