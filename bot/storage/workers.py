"""The processes that serve one platform from one database, and the locks that keep them apart.

SQLite has one worker for a platform, and needs no locks. PostgreSQL may have any number:

- A worker holds an advisory lock for as long as its connection lasts, so the others see at once if it dies.
- A transaction takes the platform's lock. With the shared lock it runs beside others, and `locks` keeps
  them apart. With the exclusive lock it has the platform to itself, as on SQLite.
- The unsent posts of a channel or DM all belong to one worker, which keeps them in order.
"""

import secrets
from collections import deque
from collections.abc import Mapping
from zlib import crc32

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.platform import Post
from bot.storage import outbox
from bot.storage.sql.liveness import PLATFORM_KEY, WORKERS_ALIVE, drop_if_silent

_CHECKS_OF_GRACE = 4  # A worker that is missing for fewer may only be reconnecting, and keeps its posts.

_OUTBOX = select(func.pg_advisory_xact_lock(PLATFORM_KEY, 0))
_SHARED, _EXCLUSIVE = (
    select(func.array(WORKERS_ALIVE.scalar_subquery())).select_from(lock(PLATFORM_KEY))
    for lock in (func.pg_advisory_xact_lock_shared, func.pg_advisory_xact_lock)
)


class Workers:
    def __init__(self, platform: str, *, several: bool) -> None:
        self.me = secrets.randbelow(2**31 - 1) + 1
        self.others: set[int] = set()  # Those that were alive when the latest transaction began.
        self._platform = platform
        self.several = several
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
        alive = await connection.scalar(_SHARED if shared_lock else _EXCLUSIVE, {"platform": self._platform})
        before, self.others = self.others, set(alive or ()) - {self.me}
        return not before <= self.others

    def falls_to_me(self, name: str) -> bool:
        """Shares out work that every worker sees, so that they do not all try it."""
        alive = sorted({self.me, *self.others})
        return alive[crc32(name.encode()) % len(alive)] == self.me

    async def update_outbox(
        self, connection: AsyncConnection, posts: Mapping[str, Post], sent: list[str]
    ) -> Mapping[str, Post]:
        """Adds the new posts and removes the sent ones. Returns those that this worker must now send."""
        sharing = self.several and bool(posts or sent)
        if sharing:
            await connection.execute(_OUTBOX, {"platform": self._platform})
        await outbox.remove(connection, sent)
        await outbox.add(connection, self._platform, posts, None if sharing else self.me)
        return await outbox.claim(connection, self._platform, self.me) if sharing else posts

    async def adopt_posts(self, connection: AsyncConnection) -> Mapping[str, Post]:
        """Takes over the posts of the workers that have gone, and returns all that are now this worker's."""
        if self.several:
            await connection.execute(_OUTBOX, {"platform": self._platform})
        await outbox.release(connection, self._platform, {self.me}.union(self.others, *self._lately_alive))
        await outbox.claim(connection, self._platform, self.me)
        self._lately_alive.append(self.others)
        return await outbox.held_by(connection, self.me)
