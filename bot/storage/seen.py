"""Keys that are marked once: of events that have had their effect, and of things said or done only once."""

from collections.abc import Collection
from math import inf

from sqlalchemy import Double, bindparam, delete, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import seen
from bot.storage.sql.prepared import fetch, items
from bot.storage.sql.upsert import insert

_PRUNED = "pruned before"
# Without a WHERE, SQLite would read ON CONFLICT as the start of a join's condition.
_KEYS = items("keys").add_columns(bindparam("now", type_=Double)).where(true())
_MARK = insert(seen).from_select(["key", "at"], _KEYS).on_conflict_do_nothing().returning(seen.c.key)
_MARKED = select(seen.c.key, seen.c.at).where(seen.c.key.in_(items("keys")))


def event_key(platform: str, key: str) -> str:
    return f"{platform} {key}"


async def mark(connection: AsyncConnection, keys: Collection[str], now: float) -> set[str]:
    """Returns the keys that are new."""
    if not keys:
        return set()
    return {key for (key,) in await fetch(connection, _MARK, keys=sorted(keys), now=now)}


async def marked(connection: AsyncConnection, keys: Collection[str]) -> dict[str, float]:
    """Those of the keys that have been marked, and when."""
    return {row[0]: row[1] for row in await fetch(connection, _MARKED, keys=list(keys))}


async def mark_again(connection: AsyncConnection, key: str, now: float, unless_since: float = inf) -> bool:
    """Sets the key's time. False, with no change, if the key has been marked later than `unless_since`."""
    row = insert(seen).values(key=key, at=now)
    renewed = row.on_conflict_do_update(["key"], set_={"at": now}, where=seen.c.at <= unless_since)
    return await connection.scalar(renewed.returning(seen.c.key)) is not None


async def pruned_before(connection: AsyncConnection) -> float:
    """An event older than this may have had its effect although its key is gone."""
    return (await marked(connection, [_PRUNED])).get(_PRUNED, 0)


async def prune(connection: AsyncConnection, before: float) -> None:
    earlier = await pruned_before(connection)
    await connection.execute(delete(seen).where(seen.c.at < before))
    await mark_again(connection, _PRUNED, max(before, earlier))


async def rewind(connection: AsyncConnection, now: float) -> None:
    """Dates to `now` whatever a wrong clock has dated later."""
    await connection.execute(update(seen).where(seen.c.at > now).values(at=now))
