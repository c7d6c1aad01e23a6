"""Reads a whole installation out of either database, and writes one into either.

The migrations say which tables there are, so a new one is covered as it stands, and so is an older database.
"""

from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, MetaData, Table, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crew import Crew
from bot.storage.database import explained, lock_schema, open_unmigrated, revision_of, upgrade
from bot.storage.inspection import looking_at, table_names
from bot.storage.lease import file_lease, server_lease
from bot.storage.location import sqlite_file
from bot.support.clock import SystemClock
from games.common import Refusal

PLATFORMS = ("discord", "slack", "terminal")
_BATCH_ROWS = 200
_VERSION = "alembic_version"
_HOUSEKEEPING = (_VERSION, "chores", "seen")  # A bot that has only been started has rows in these.


class Batch(Struct, array_like=True):
    table: str
    columns: list[str]
    rows: list[tuple[Any, ...]]


async def snapshot(url: str, take: Callable[[str | Batch], None]) -> int:
    """Hands over the schema's revision, and then every row as it was at one moment. Games go on meanwhile."""
    if (path := sqlite_file(url)) and not path.exists():
        raise Refusal(f"There is no database at {path.resolve()}. Set DATABASE_URL to the one to back up.")
    async with looking_at(url) as connection:
        if path:
            await connection.exec_driver_sql("BEGIN")  # The driver begins only to write.
        else:
            await connection.execution_options(isolation_level="REPEATABLE READ")
        return await connection.run_sync(_read, take)


def _read(connection: Connection, take: Callable[[str | Batch], None]) -> int:
    revision, count = revision_of(connection), 0
    if revision is None:
        raise Refusal("wordparlor has never used this database. Set DATABASE_URL to the one to back up.")
    take(revision)
    for table in _tables(connection, revision):
        if table.name != _VERSION:
            query = select(table).execution_options(yield_per=_BATCH_ROWS)
            with connection.execute(query) as result:
                for rows in result.partitions():
                    take(Batch(str(table.name), [*map(str, result.keys())], [*map(tuple, rows)]))
                    count += len(rows)
    return count


async def restore(url: str, revision: str, batches: Iterable[Batch], *, replace: bool) -> int:
    """All or nothing, and never under a running bot."""
    try:
        table_names(revision)
    except Refusal:
        raise Refusal("That backup was made by a newer wordparlor. Upgrade this one.") from None
    path = sqlite_file(url)
    async with open_unmigrated(url) as database, AsyncExitStack() as leases:
        with explained(url):
            for platform in PLATFORMS:
                if path:
                    leases.enter_context(file_lease(path, platform))
                else:
                    lease = server_lease(database, platform, SystemClock(), stand_by=False)
                    await leases.enter_async_context(lease)
            async with database.begin() as connection:
                await connection.run_sync(lock_schema)
                if not path:
                    await _keep_workers_out(connection)
                await connection.run_sync(_clear, replace)
                return await connection.run_sync(_write, revision, batches)


async def _keep_workers_out(connection: AsyncConnection) -> None:
    """Slack's workers hold no lease."""
    crew = Crew("slack")
    await crew.begin(connection, shared_lock=False)
    if await crew.others(connection):
        raise Refusal("Another wordparlor is already serving slack from this database. Stop it first.")


def _clear(connection: Connection, replace: bool) -> None:
    revision = revision_of(connection)
    for table in reversed(_tables(connection, revision) if revision else []):
        if (
            not replace
            and table.name not in _HOUSEKEEPING
            and connection.scalar(select(select(table).exists()))
        ):
            raise Refusal(
                "This database holds data already. Set DATABASE_URL to an empty one, "
                "or add --replace to erase what it holds."
            )
        table.drop(connection)


def _write(connection: Connection, revision: str, batches: Iterable[Batch]) -> int:
    upgrade(connection, revision)
    tables, count = {table.name: table for table in _tables(connection, revision)}, 0
    for batch in batches:
        rows = [dict(zip(batch.columns, row, strict=True)) for row in batch.rows]
        connection.execute(insert(tables[batch.table]), rows)
        count += len(rows)
    if connection.dialect.name == "postgresql":
        for table in tables.values():
            if (column := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, column.name)
                connection.execute(select(func.setval(sequence, func.max(column))))
    upgrade(connection, "head")
    return count


def _tables(connection: Connection, revision: str) -> list[Table]:
    """Another program's tables in the same database are left alone."""
    names, found = table_names(revision), MetaData()
    found.reflect(connection, only=lambda name, _: name in names)
    return found.sorted_tables
