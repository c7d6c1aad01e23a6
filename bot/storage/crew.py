"""How the workers that serve one platform from one database keep out of each other's way."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import bindparam, column, func, select, table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.platform import Post
from bot.storage import outbox

SILENT_SECONDS = 30  # The server drops a worker that says nothing for this long, which frees its locks.

_PLATFORM = func.hashtext(bindparam("platform"))
_SHARED = select(func.pg_advisory_xact_lock_shared(_PLATFORM))
_EXCLUSIVE = select(func.pg_advisory_xact_lock(_PLATFORM))
_OUTBOX = select(func.pg_advisory_xact_lock(_PLATFORM, 0))

_locks = table("pg_locks", *map(column, ("locktype", "database", "classid", "objid", "objsubid")))
_databases = table("pg_database", column("oid"), column("datname"))
_THIS_DATABASE = select(_databases.c.oid).where(_databases.c.datname == func.current_database())
# A worker is alive while it holds the lock that has two keys: its platform and its own number.
_WORKERS = select(_locks.c.objid).where(
    _locks.c.locktype == "advisory",
    _locks.c.database == _THIS_DATABASE.scalar_subquery(),
    _locks.c.classid == _PLATFORM.op("::")(text("oid")),
    _locks.c.objsubid == 2,
    _locks.c.objid != 0,
)


class Alone:
    """On SQLite a platform has one worker, so every post is its own."""

    def __init__(self, platform: str) -> None:
        self.platform = platform
        self.worker = secrets.randbelow(2**31 - 1) + 1

    async def join(self, connection: AsyncConnection, *, watched: bool) -> None:
        """Call this on each new connection. A `watched` worker promises never to fall silent."""

    async def begin(self, connection: AsyncConnection, *, shared_lock: bool) -> None:
        """Call this first in each transaction."""

    async def hand_over(
        self, connection: AsyncConnection, posts: Mapping[str, Post], sent: list[str]
    ) -> Mapping[str, Post]:
        """Adds to the outbox and takes from it, and returns what this worker must now send."""
        await outbox.remove(connection, sent)
        await outbox.add(connection, self.platform, posts, self.worker)
        return posts

    async def others(self, connection: AsyncConnection) -> set[int]:
        """The other workers that are alive."""
        return set()

    async def adopt(self, connection: AsyncConnection, spared: set[int]) -> Mapping[str, Post]:
        """Takes over the posts of every worker but those spared, and returns all that are now its own."""
        await outbox.release(connection, self.platform, spared | {self.worker})
        await outbox.claim(connection, self.platform, self.worker)
        return await outbox.held_by(connection, self.worker)


class Crew(Alone):
    """On PostgreSQL, any number.

    Light transactions run side by side, and lock the rows of the tables that they read. Any other has the
    platform to itself, as on SQLite. A channel's posts are all with one worker, until it has sent them.
    """

    async def join(self, connection: AsyncConnection, *, watched: bool) -> None:
        if watched:
            await drop_if_silent(connection)
        held = select(func.pg_advisory_lock_shared(_PLATFORM, self.worker))
        await connection.execute(held, {"platform": self.platform})

    async def begin(self, connection: AsyncConnection, *, shared_lock: bool) -> None:
        await connection.execute(_SHARED if shared_lock else _EXCLUSIVE, {"platform": self.platform})

    async def hand_over(
        self, connection: AsyncConnection, posts: Mapping[str, Post], sent: list[str]
    ) -> Mapping[str, Post]:
        if not (posts or sent):
            return {}
        await connection.execute(_OUTBOX, {"platform": self.platform})
        await outbox.remove(connection, sent)
        await outbox.add(connection, self.platform, posts, None)
        return await outbox.claim(connection, self.platform, self.worker)

    async def others(self, connection: AsyncConnection) -> set[int]:
        return set(await connection.scalars(_WORKERS, {"platform": self.platform})) - {self.worker}

    async def adopt(self, connection: AsyncConnection, spared: set[int]) -> Mapping[str, Post]:
        await connection.execute(_OUTBOX, {"platform": self.platform})
        return await super().adopt(connection, spared)


async def drop_if_silent(connection: AsyncConnection) -> None:
    for setting in ("idle_session_timeout", "idle_in_transaction_session_timeout"):
        await connection.execute(select(func.set_config(setting, f"{SILENT_SECONDS}s", False)))


async def hang_up(connection: AsyncConnection | None) -> None:
    """Closes it for good, even if it is broken. Back in the pool, it would keep its locks."""
    if connection:
        with suppress(Exception):
            await connection.invalidate()
            await connection.close()
