"""The keys of events that have had their effect."""

from collections.abc import Collection

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import seen
from bot.storage.upsert import insert

_MARK = insert(seen).on_conflict_do_nothing().returning(seen.c.key)


async def mark(connection: AsyncConnection, keys: Collection[str], now: float) -> set[str]:
    """Returns the keys that are new."""
    if not keys:
        return set()
    return set(await connection.scalars(_MARK, [{"key": key, "at": now} for key in sorted(keys)]))


async def mark_unless_since(connection: AsyncConnection, key: str, now: float, since: float) -> bool:
    """False if the key has been marked since then."""
    row = insert(seen).values(key=key, at=now)
    marked = row.on_conflict_do_update(["key"], set_={"at": now}, where=seen.c.at <= since)
    return await connection.scalar(marked.returning(seen.c.key)) is not None


async def prune(connection: AsyncConnection, before: float) -> None:
    await connection.execute(delete(seen).where(seen.c.at < before))
