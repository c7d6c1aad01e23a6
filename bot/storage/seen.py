"""The keys of events that have had their effect."""

from collections.abc import Collection

from sqlalchemy import Double, bindparam, delete, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.prepared import fetch, items
from bot.storage.schema import seen
from bot.storage.upsert import insert

# Without a WHERE, SQLite would read ON CONFLICT as the start of a join's condition.
_KEYS = items("keys").add_columns(bindparam("now", type_=Double)).where(true())
_MARK = insert(seen).from_select(["key", "at"], _KEYS).on_conflict_do_nothing().returning(seen.c.key)
_MARKED = select(seen.c.key, seen.c.at).where(seen.c.key.in_(items("keys")))


async def mark(connection: AsyncConnection, keys: Collection[str], now: float) -> set[str]:
    """Returns the keys that are new."""
    if not keys:
        return set()
    return {key for (key,) in await fetch(connection, _MARK, keys=sorted(keys), now=now)}


async def marked(connection: AsyncConnection, keys: Collection[str]) -> dict[str, float]:
    """Those of the keys that have been marked, and when."""
    return {row[0]: row[1] for row in await fetch(connection, _MARKED, keys=list(keys))}


async def mark_unless_since(connection: AsyncConnection, key: str, now: float, since: float) -> bool:
    """False if the key has been marked since then."""
    row = insert(seen).values(key=key, at=now)
    renewed = row.on_conflict_do_update(["key"], set_={"at": now}, where=seen.c.at <= since)
    return await connection.scalar(renewed.returning(seen.c.key)) is not None


async def prune(connection: AsyncConnection, before: float) -> None:
    await connection.execute(delete(seen).where(seen.c.at < before))
