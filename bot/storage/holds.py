"""What each worker may be holding, where several take one platform's events from one PostgreSQL database.

A hold says that a worker has handled the DMs sent before some moment, and perhaps not those sent since. It
names a person, a table that waits for its players' DMs, or EVERYONE. A worker renews its hold on EVERYONE
each second. So one that hangs, dies or loses the database says so by leaving that hold to grow old.
"""

from collections.abc import Collection, Mapping
from math import inf
from typing import NamedTuple

from sqlalchemy import ARRAY, Column, Double, Integer, Table, Text, bindparam, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.sql.prepared import fetch, items
from bot.storage.sql.upsert import insert

EVERYONE = "*"

holds = Table(
    "holds",
    metadata,
    Column("worker", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("since", Double, nullable=False),
)

_c = holds.c
_ME, _PLATFORM = bindparam("me", type_=Integer), bindparam("platform", type_=Text)
# A row for each other worker: its number, and then a Summary.
SUMMARIES = (
    select(
        _c.worker,
        func.min(_c.since).filter(_c.name == EVERYONE).label("heard_until"),
        func.min(_c.since).filter(_c.name != EVERYONE).label("holding_since"),
    )
    .where(_c.platform == _PLATFORM, _c.worker != _ME)
    .group_by(_c.worker)
)
_row = insert(holds).from_select(
    ["worker", "platform", "name", "since"],
    select(
        _ME,
        _PLATFORM,
        func.unnest(bindparam("names", type_=ARRAY(Text))),
        func.unnest(bindparam("moments", type_=ARRAY(Double))),
    ),
)
_RENEW = _row.on_conflict_do_update(
    holds.primary_key, set_={"since": _row.excluded.since}, where=_c.since != _row.excluded.since
)
_LET_GO = delete(holds).where(_c.worker == _ME, _c.name.not_in(items("names")))
_HELD = select(_c.name).where(
    _c.worker == func.any(bindparam("workers", type_=ARRAY(Integer))),
    _c.name.in_(items("names")),
    _c.since < bindparam("before"),
)


class Summary(NamedTuple):
    """Of one worker's holds."""

    heard_until: float  # Its hold on EVERYONE.
    holding_since: float | None  # The oldest of the rest.


async def replace(connection: AsyncConnection, platform: str, worker: int, held: Mapping[str, float]) -> None:
    """Makes these the worker's only holds."""
    given = {"me": worker, "names": list(held)}
    await connection.execute(_RENEW, given | {"platform": platform, "moments": list(held.values())})
    await connection.execute(_LET_GO, given)


async def drop(connection: AsyncConnection, workers: Collection[int]) -> None:
    await connection.execute(delete(holds).where(_c.worker.in_(workers)))


async def any_on(
    connection: AsyncConnection, names: Collection[str], workers: list[int], before: float = inf
) -> bool:
    """Whether any of the workers has held any of the names since before that moment."""
    return bool(workers and await fetch(connection, _HELD, workers=workers, names=list(names), before=before))
