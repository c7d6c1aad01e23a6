"""A record of what has been erased, so that restoring an older backup can erase it again.

It holds no id and no name, only a keyed digest. So it can say whether a given id was erased, but cannot
list the ids.
"""

import hmac
import secrets
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Column, Double, Table, Text, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.sql import leftovers
from bot.storage.sql.upsert import replacing

erasures = Table(
    "erasures",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("key", Text, nullable=False),
    Column("stamp", Text, nullable=False),
    Column("at", Double, nullable=False),
)


class Entry(NamedTuple):
    digest: str
    key: str  # Random, and shared by a database's entries. Restoring can bring in another database's.
    stamp: str  # Random, so that a second erasure of one person differs from the first.
    at: float


async def record(connection: AsyncConnection, kind: str, *ids: str, at: float = 0) -> None:
    key = await connection.scalar(select(erasures.c.key).limit(1)) or secrets.token_hex(32)
    await add(connection, [Entry(_digest(key, (kind, *ids)), key, secrets.token_hex(8), at)])


async def add(connection: AsyncConnection, entries: Collection[Entry]) -> None:
    if entries:
        await connection.execute(replacing(erasures), [entry._asdict() for entry in entries])
        await connection.run_sync(leftovers.mark)


async def entries(connection: AsyncConnection) -> set[Entry]:
    return {Entry(*row) for row in await connection.execute(select(erasures))}


async def last_at(connection: AsyncConnection) -> float:
    """The time of the newest erasure, or 0 if there has been none."""
    return await connection.scalar(select(func.max(erasures.c.at))) or 0.0


def matcher(entries: Collection[Entry]) -> Callable[..., bool]:
    """A function that takes the kind and ids that `record` does, and says whether an entry is theirs."""
    keys, digests = {entry.key for entry in entries}, {entry.digest for entry in entries}
    return lambda *subject: any(_digest(key, subject) in digests for key in keys)


def _digest(key: str, subject: Sequence[str]) -> str:
    return hmac.new(key.encode(), "\n".join(subject).encode(), "sha256").hexdigest()
