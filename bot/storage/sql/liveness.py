"""How PostgreSQL shows which workers are alive: each holds a lock for as long as its connection lasts."""

from contextlib import suppress

from sqlalchemy import ColumnElement, Select, bindparam, column, func, select, table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.sql.lock_names import in_this_schema

SILENT_SECONDS = 30  # The server drops a worker that says nothing for this long, which frees its locks.

PLATFORM_KEY = func.hashtext(in_this_schema(bindparam("platform")))

_locks = table("pg_locks", *map(column, ("locktype", "database", "classid", "objid", "objsubid")))
_databases = table("pg_database", column("oid"), column("datname"))
_THIS_DATABASE = select(_databases.c.oid).where(_databases.c.datname == func.current_database())


def workers_alive(platform_key: ColumnElement[int]) -> Select[int]:
    """A worker is alive while it holds the lock that has two keys: its platform's and its own number."""
    return select(_locks.c.objid).where(
        _locks.c.locktype == "advisory",
        _locks.c.database == _THIS_DATABASE.scalar_subquery(),
        _locks.c.classid == platform_key.op("::")(text("oid")),
        _locks.c.objsubid == 2,
        _locks.c.objid != 0,
    )


async def drop_if_silent(connection: AsyncConnection) -> None:
    for setting in ("idle_session_timeout", "idle_in_transaction_session_timeout"):
        await connection.execute(select(func.set_config(setting, f"{SILENT_SECONDS}s", False)))


async def hang_up(connection: AsyncConnection | None) -> None:
    """Closes it for good, even if it is broken. Back in the pool, it would keep its locks."""
    if connection:
        with suppress(Exception):
            await connection.invalidate()
            await connection.close()
