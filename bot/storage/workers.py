"""The processes that serve one platform from one database, and the locks that keep them apart.

SQLite has one worker for a platform, and needs no locks. PostgreSQL may have any number:

- A worker holds an advisory lock for as long as its connection lasts, so the others see at once if it dies.
- A transaction takes the platform's lock. With the shared lock it runs beside others, and `locks` keeps
  them apart. With the exclusive lock it has the platform to itself, as on SQLite.
- The unsent posts of a channel or DM all belong to one worker, which keeps them in order (`shared_outbox`).
- Workers that take events side by side keep their `holds` in the database, and each transaction reads them.
"""

import secrets
from collections import deque
from collections.abc import Collection, Mapping
from itertools import product
from math import inf
from zlib import crc32

from sqlalchemy import func, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.platform import Post
from bot.storage import holds, outbox, shared_outbox
from bot.storage.sql.liveness import PLATFORM_KEY, drop_if_silent, workers_alive
from bot.storage.sql.prepared import Statement, fetch

_CHECKS_OF_GRACE = 4  # A worker that is missing for fewer may only be reconnecting, and keeps its posts.

_SUMMARIES = holds.SUMMARIES.subquery()


def _begin(*, shared_lock: bool, together: bool) -> Statement:
    lock = func.pg_advisory_xact_lock_shared if shared_lock else func.pg_advisory_xact_lock
    locked = lock(PLATFORM_KEY).table_valued("locked")
    alive = select(func.array(workers_alive(PLATFORM_KEY).scalar_subquery())).select_from(locked)
    return alive.add_columns(_SUMMARIES).outerjoin(_SUMMARIES, true()) if together else alive


_BEGIN = {
    (shared_lock, together): _begin(shared_lock=shared_lock, together=together)
    for shared_lock, together in product((False, True), repeat=2)
}


class Workers:
    def __init__(self, platform: str, *, several: bool) -> None:
        self.me = secrets.randbelow(2**31 - 1) + 1
        self.others: set[int] = set()  # Those that were alive when the latest transaction began.
        self.summaries: dict[int, holds.Summary] = {}  # As of then too, for the others that have served.
        self._platform = platform
        self.several = several
        self.together = False  # Whether the others take events too, and do not just stand by.
        self._lately_alive: deque[set[int]] = deque(maxlen=_CHECKS_OF_GRACE)

    async def join(self, connection: AsyncConnection, *, watched: bool) -> None:
        """Call this on each new connection. A `watched` worker promises never to fall silent."""
        if self.several:
            if watched:
                await drop_if_silent(connection)
            alive = select(func.pg_advisory_lock_shared(PLATFORM_KEY, self.me))
            await connection.execute(alive, {"platform": self._platform})

    async def begin(self, connection: AsyncConnection, *, shared_lock: bool) -> bool:
        """Begins each transaction on PostgreSQL. True if another worker has died since the last one."""
        statement = _BEGIN[shared_lock, self.together]
        rows = await fetch(connection, statement, platform=self._platform, me=self.me)
        before, self.others = self.others, set(rows[0][0]) - {self.me}
        if self.together:
            self.summaries = {worker: holds.Summary(*summary) for _, worker, *summary in rows if worker}
        return not before <= self.others

    @property
    def others_holding_since(self) -> float:
        """The oldest hold that another living worker has on a person or a table."""
        living = (summary for worker, summary in self.summaries.items() if worker in self.others)
        return min((summary.holding_since or inf for summary in living), default=inf)

    async def another_holds_table(self, connection: AsyncConnection, table_id: str) -> bool:
        holding = [worker for worker in self._holding() if worker in self.others]
        return await holds.any_on(connection, [table_id], holding)

    async def another_may_hold_dm(
        self, connection: AsyncConnection, people: Collection[str], before: float, *, renewed_by: float
    ) -> bool:
        """Whether another worker may have, unhandled, a DM that one of the people sent before that moment.

        A living worker is taken to have no more than it says, if it has said so since `renewed_by`.
        """
        for worker, summary in self.summaries.items():
            if summary.heard_until < (min(before, renewed_by) if worker in self.others else before):
                return True
        return await holds.any_on(connection, people, self._holding(), before)

    def _holding(self) -> list[int]:
        return [worker for worker, summary in self.summaries.items() if summary.holding_since is not None]

    def falls_to_me(self, name: str) -> bool:
        """Shares out work that every worker sees, so that they do not all try it."""
        alive = sorted({self.me, *self.others})
        return alive[crc32(name.encode()) % len(alive)] == self.me

    async def update_outbox(
        self, connection: AsyncConnection, posts: Mapping[str, Post], sent: list[str]
    ) -> Mapping[str, Post]:
        """Adds the new posts and removes the sent ones. Returns those that this worker must now send."""
        if self.several:
            return await shared_outbox.exchange(connection, self._platform, self.me, posts, sent)
        await outbox.remove(connection, sent)
        await outbox.add(connection, self._platform, posts, self.me)
        return posts

    async def adopt_posts(self, connection: AsyncConnection) -> Mapping[str, Post]:
        """Takes over the posts of the workers that have gone, and returns all that are now this worker's."""
        if self.several:
            spared = {self.me}.union(self.others, *self._lately_alive)
            await shared_outbox.adopt(connection, self._platform, self.me, spared)
            self._lately_alive.append(self.others)
        else:
            await outbox.take_all(connection, self._platform, self.me)
        return await outbox.held_by(connection, self.me)
