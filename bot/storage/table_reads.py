"""Reads saved tables on a connection of its own. It takes no lock, so looking never holds up a move."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from msgspec import json
from sqlalchemy import bindparam, literal, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage import erasure_log
from bot.storage.schema import seats, tables
from bot.storage.sql.liveness import hang_up
from bot.storage.sql.prepared import fetch
from bot.storage.table_model import Table

decode_table = json.Decoder(Table).decode
_SEATED = select(seats.c.table_id).where(seats.c.person == bindparam("person")).scalar_subquery()
_NEAR = union_all(
    select(literal("seated"), tables.c.data).where(tables.c.id == _SEATED),
    select(literal("named"), tables.c.data).where(tables.c.id == bindparam("id")),
    select(literal("in_channel"), tables.c.data).where(tables.c.place == bindparam("channel")),
)
_ERASED_SINCE = select(erasure_log.erasures).where(erasure_log.erasures.c.at >= bindparam("since"))


class Near(NamedTuple):
    """The tables that a person may want to see."""

    seated: Table | None = None  # The one that owns their DMs.
    named: Table | None = None
    in_channel: Table | None = None


class TableReader:
    def __init__(self, database: AsyncEngine) -> None:
        self._database = database
        self._connection: AsyncConnection | None = None
        self._in_use = asyncio.Lock()

    async def near(self, person: str, table_id: str | None, channel: str | None) -> Near:
        async with self._reading() as connection:
            rows = await fetch(connection, _NEAR, person=person, id=table_id or "", channel=channel or "")
        return Near(**{kind: decode_table(data) for kind, data in rows})

    async def erased_since(self, moment: float, person: str, server: str | None) -> bool:
        """Whether the person's data, or the server's, has been erased since then."""
        async with self._reading() as connection:
            rows = await fetch(connection, _ERASED_SINCE, since=moment)
        was_erased = erasure_log.matcher([erasure_log.Entry(*row) for row in rows])
        return was_erased("person", person) or was_erased("server", server or "")

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        await hang_up(connection)

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[AsyncConnection]:
        async with self._in_use:
            try:
                if self._connection is None:
                    self._connection = await self._database.connect()
                    await self._connection.execution_options(isolation_level="AUTOCOMMIT")
                yield self._connection
            except BaseException:
                await self.close()
                raise
