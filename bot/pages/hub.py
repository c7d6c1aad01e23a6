"""Every open page of one platform in this process, and the news that each of them needs."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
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

_DRAWN_TOGETHER = 4


class Changes(Struct, frozen=True):
    """What one commit did that a page may show. It can be sent to another worker as JSON."""

    saved: list[Raw]  # Tables.
    removed: list[str]
    seated: list[str]  # The people who have taken a seat.
    posts: list[Post]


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


class Pages:
    def __init__(self, parlor: Parlor, links: Links) -> None:
        self.parlor = parlor
        self.links = parlor.services.links = links
        parlor.services.groups = with_link_commands(parlor.services)
        self.reader = TableReader(parlor.database)
        self.by_person, self.by_channel, self.by_table = _Index(), _Index(), _Index()
        self.share: Callable[[Changes], None] | None = None  # Tells the other workers of a commit.
        self.is_closed = False
        self._opened = FIFOCache[tuple[str, int], OpenTable[Any]](maxsize=64)
        self._waiting: OrderedDict[Page, None] = OrderedDict()  # To be drawn, the longest waiting first.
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
                page.table_saved(table)
            self._wake(self.by_table[table.id])
            if not table.over:
                self._look_again(page for page in self.by_channel[table.channel] if page.is_free_for(table))
        for table_id in changes.removed:
            self._look_again(self.by_table[table_id])
        for person in changes.seated:
            self._look_again(self.by_person[person])
        for post in changes.posts:
            self.tell(post)

    def tell(self, post: Post) -> None:
        """Offers a post to the pages of its person, or of its channel."""
        pages = self.by_person[post.only or post.to] or self.by_channel[post.only or post.to]
        for page in pages:
            page.tell(post)
        self._wake(pages)

    def look_again(self) -> None:
        """For when changes may have gone unheard."""
        self._look_again(self.by_person.every())

    async def close(self) -> None:
        """Seats stay on their pages, which connect again to the next process."""
        self.is_closed = True
        for page in self.by_person.every():
            page.socket.close()
        await self.reader.close()

    def _committed(self, jobs: Sequence[Job]) -> None:
        store, posts = jobs[0].tables, [post for job in jobs for post in job.page_posts]
        if not (store.changed or store.seated or posts):
            return
        saved = [Raw(data) for data in store.changed.values() if data]
        removed = [table_id for table_id, data in store.changed.items() if not data]
        changes = Changes(saved, removed, list(store.seated), posts)
        self.apply(changes)
        if self.share:
            self.share(changes)

    def _look_again(self, pages: Iterable[Page]) -> None:
        for page in pages:
            page.must_look = True
            self._wake([page])

    def _wake(self, pages: Sequence[Page]) -> None:
        if pages and not self._waiting:
            self.parlor.tasks.spawn(self._redraw())
        self._waiting.update(dict.fromkeys(pages))

    async def _redraw(self) -> None:
        """A few pages at a time, so that on a busy bot a verdict need not wait for those who watch."""
        while self._waiting:
            await asyncio.sleep(0)
            for page in list(islice(self._waiting, _DRAWN_TOGETHER)):
                del self._waiting[page]
                page.refresh()
