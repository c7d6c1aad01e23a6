"""Keeps apart the transactions that PostgreSQL runs at the same time. SQLite needs no locks.

A lock has a name: a server's id, a person's id, or WHOLE_PLATFORM.

- A command, a deadline or a scheduled job locks its server, and whoever sent it. A person's seat may be in
  another server, which is then locked too.
- A plain DM shares the lock of its table's server with other DMs, and locks the table's row.
- A job that says nothing of what it is about has the whole platform to itself.

A transaction takes its locks as it begins. A job that then reaches for a server that it has not locked raises
`NotLocked`, and is run again with that lock too.
"""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from itertools import product

from sqlalchemy import func, select, text, union
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import seats, tables
from bot.storage.sql.lock_names import in_this_schema
from bot.storage.sql.prepared import Statement, fetch, items

WHOLE_PLATFORM = "*"
_LOCK_NOT_AVAILABLE = "55P03"

_about = items("about").subquery()
_NAMES = union(
    select(_about.c.value.label("asked"), func.coalesce(tables.c.server, _about.c.value).label("name"))
    .select_from(_about.outerjoin(tables, tables.c.id == _about.c.value)),
    select(seats.c.person, tables.c.server)
    .join(tables, tables.c.id == seats.c.table_id)
    .where(seats.c.person.in_(items("people")), tables.c.server.is_not(None)),
).order_by("name").subquery()  # fmt: skip


class NotLocked(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


class StillLocked(Exception):
    """Another transaction has kept a lock for longer than this one would wait."""


def _statement(*, shared: bool, waits: bool) -> Statement:
    function = f"pg_{'' if waits else 'try_'}advisory_xact_lock{'_shared' if shared else ''}"
    lock = getattr(func, function)(func.hashtextextended(in_this_schema(_NAMES.c.name), 0))
    return select(_NAMES.c.asked, _NAMES.c.name, lock.is_not(None) if waits else lock)


_TAKE = {
    (shared, waits): _statement(shared=shared, waits=waits)
    for shared, waits in product((False, True), repeat=2)
}


async def take(
    connection: AsyncConnection, about: Collection[str], people: Collection[str], *, shared: bool, waits: bool
) -> tuple[set[str], dict[str, str]]:
    """Locks each name in `about`, where a table's id stands for its server, and each person's seat's server.

    Gives the names that are now locked and, for each name or person that met a lock in use, that lock's name.
    """
    rows = await fetch(connection, _TAKE[shared, waits], about=list(about), people=list(people))
    return {name for _, name, got in rows if got}, {asked: name for asked, name, got in rows if not got}


@asynccontextmanager
async def brief_wait(connection: AsyncConnection) -> AsyncIterator[None]:
    """Raises StillLocked if the block has to wait long, since those who want its lock queue behind it."""
    await connection.execute(text("SET LOCAL lock_timeout = '100ms'"))
    try:
        yield
    except DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise StillLocked from error
        raise
    await connection.execute(text("SET LOCAL lock_timeout = DEFAULT"))
