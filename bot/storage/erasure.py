"""Finds, and erases, all that is kept about one person or one server.

It goes by the names of columns, so a new table with a `person` or `server` column is covered as it stands.
"""

from hashlib import sha256
from typing import Any

import sqlalchemy
from sqlalchemy import Table, delete, or_, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import table_model
from bot.storage.schema import metadata, outbox, scheduled_jobs, seen, shelf, sitters, slots, tables
from bot.storage.tables import TableStore

Row = sqlalchemy.Row[*tuple[Any, ...]]


async def tables_of(connection: AsyncConnection, store: TableStore, person: str) -> list[table_model.Table]:
    """Every table that they have sat at, and that is still kept."""
    return [table for each in await _table_ids(connection, person) if (table := await store.get(each))]


async def rows_about(connection: AsyncConnection, person: str) -> dict[str, list[Row]]:
    """By the name of the database's table. Where rows have a time, the newest come first."""
    found = {}
    for table in _having("person", "server"):
        order = [table.c.at.desc()] if "at" in table.c else list(table.primary_key)
        rows = await connection.execute(select(table).where(table.c.person == person).order_by(*order))
        found[table.name] = list(rows)
    return found


def shelf_prefix(person: str) -> str:
    """Pages that are shelved under a key that starts so are erased with that person."""
    return sha256(person.encode()).hexdigest()[:16]


async def servers_on(connection: AsyncConnection, platform: str) -> set[str]:
    """Those of which something lasting is kept. Whatever lasts has its server first in its key."""
    columns = [table.c.server for table in _having("server") if table.primary_key.c[0] is table.c.server]
    kept = union(*(select(column).where(column.startswith(platform)) for column in columns))
    return set(await connection.scalars(kept))


async def erase_person(connection: AsyncConnection, store: TableStore, person: str) -> None:
    for table_id in await _table_ids(connection, person):
        await store.remove(table_id)
    for table in _having("person"):
        await connection.execute(delete(table).where(table.c.person == person))
    for table in (slots, outbox):
        await connection.execute(delete(table).where(table.c.address == person))
    await connection.execute(delete(seen).where(seen.c.key.startswith(f"{person} ", autoescape=True)))
    await connection.execute(delete(shelf).where(shelf.c.key.startswith(shelf_prefix(person))))


async def erase_server(connection: AsyncConnection, store: TableStore, server: str) -> None:
    for table_id in list(await connection.scalars(select(tables.c.id).where(tables.c.server == server))):
        await store.remove(table_id)
    for table in _having("server"):
        await connection.execute(delete(table).where(table.c.server == server))
    about = or_(
        scheduled_jobs.c.subject == server, scheduled_jobs.c.subject.startswith(f"{server} ", autoescape=True)
    )
    await connection.execute(delete(scheduled_jobs).where(about))


async def erase_results(connection: AsyncConnection, server: str, game: str) -> None:
    for table in _having("server", "game", "person"):
        await connection.execute(delete(table).where(table.c.server == server, table.c.game == game))


async def _table_ids(connection: AsyncConnection, person: str) -> list[str]:
    return list(await connection.scalars(select(sitters.c.table_id).where(sitters.c.person == person)))


def _having(*columns: str) -> list[Table]:
    return [table for table in metadata.sorted_tables if all(name in table.c for name in columns)]
