"""Finds, and erases, all that is kept about one person or one server.

It goes by the names of columns, so a new table with a `person` or `server` column is covered as it stands.
"""

from datetime import date
from typing import Any

from sqlalchemy import Column, Table, delete, or_, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import ORDINAL, chores, metadata, outbox, seen, sitters, slots, tables
from bot.storage.tables import TableStore


async def tables_of(connection: AsyncConnection, person: str) -> list[str]:
    """Every table that they have sat at, and that is still kept."""
    return list(await connection.scalars(select(sitters.c.table_id).where(sitters.c.person == person)))


async def rows_of(
    connection: AsyncConnection, person: str, server: str | None
) -> dict[str, list[dict[str, Any]]]:
    """Their rows in one server, or with none named in all, by the name of the database's table."""
    found = {}
    for table in _having("person", "server"):
        query = select(table).where(table.c.person == person).order_by(*table.primary_key)
        rows = await connection.execute(query.where(table.c.server == server) if server else query)
        found[table.name] = [{c.name: _readable(c, row[c]) for c in table.c} for row in rows.mappings()]
    return {name: rows for name, rows in found.items() if rows}


async def servers_on(connection: AsyncConnection, platform: str) -> set[str]:
    """Those of which something lasting is kept. Whatever lasts has its server first in its key."""
    columns = [table.c.server for table in _having("server") if table.primary_key.c[0] is table.c.server]
    kept = union(*(select(column).where(column.startswith(platform)) for column in columns))
    return set(await connection.scalars(kept))


async def erase_person(connection: AsyncConnection, store: TableStore, person: str) -> None:
    for table_id in await tables_of(connection, person):
        await store.remove(table_id)
    for table in _having("person"):
        await connection.execute(delete(table).where(table.c.person == person))
    for table in (slots, outbox):
        await connection.execute(delete(table).where(table.c.address == person))
    await connection.execute(delete(seen).where(seen.c.key.startswith(f"{person} ", autoescape=True)))


async def erase_server(connection: AsyncConnection, store: TableStore, server: str) -> None:
    for table_id in list(await connection.scalars(select(tables.c.id).where(tables.c.server == server))):
        await store.remove(table_id)
    for table in _having("server"):
        await connection.execute(delete(table).where(table.c.server == server))
    about = or_(chores.c.subject == server, chores.c.subject.startswith(f"{server} ", autoescape=True))
    await connection.execute(delete(chores).where(about))


async def erase_results(connection: AsyncConnection, server: str, game: str) -> None:
    for table in _having("server", "game", "person"):
        await connection.execute(delete(table).where(table.c.server == server, table.c.game == game))


def _readable(column: Column[Any], value: Any) -> object:  # noqa: ANN401
    return (date.fromordinal(value) if value else None) if column.info == ORDINAL else value


def _having(*columns: str) -> list[Table]:
    return [table for table in metadata.sorted_tables if all(name in table.c for name in columns)]
