"""Reads every row of a database as it was at one moment."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, MetaData, Table, select

from bot.storage.sql.database import looking_at
from bot.storage.sql.location import sqlite_file
from bot.storage.sql.revisions import VERSION_TABLE, revision_of, table_names
from games.common import Refusal

_BATCH_ROWS = 200


class Batch(Struct, array_like=True):
    table: str
    columns: list[str]
    rows: list[tuple[Any, ...]]


async def snapshot(url: str, take: Callable[[str | Batch], None]) -> int:
    """Hands `take` the schema's revision and then the rows, and counts them. Games go on meanwhile."""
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
    for table in own_tables(connection, revision):
        if table.name != VERSION_TABLE:
            query = select(table).execution_options(yield_per=_BATCH_ROWS)
            with connection.execute(query) as result:
                for rows in result.partitions():
                    take(Batch(str(table.name), [*map(str, result.keys())], [*map(tuple, rows)]))
                    count += len(rows)
    return count


def own_tables(connection: Connection, revision: str) -> list[Table]:
    """wordparlor's tables as this database has them, without any of another program's."""
    names, found = table_names(revision), MetaData()
    found.reflect(connection, only=lambda name, _: name in names)
    return found.sorted_tables
