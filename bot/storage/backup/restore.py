"""Writes a backup into a database, in one transaction.

The bot may have run on after the backup was made. Restoring must not bring back someone who was erased in
that time, or post again what was posted. So the database that is being replaced is read first.
"""

import logging
from collections.abc import Iterable
from contextlib import AsyncExitStack
from dataclasses import dataclass

from msgspec import DecodeError, json
from sqlalchemy import Connection, Table, delete, func, insert, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.platform import Post
from bot.storage import contests, erasure, erasure_log, schema
from bot.storage.backup.snapshot import Batch, own_tables
from bot.storage.people import reminders
from bot.storage.sql import leftovers
from bot.storage.sql.database import explained, open_unmigrated
from bot.storage.sql.lease import file_lease, server_lease
from bot.storage.sql.location import sqlite_file
from bot.storage.sql.outage_reason import outage_reason
from bot.storage.sql.revisions import (
    VERSION_TABLE,
    check_upgrade,
    is_revision,
    lock_schema,
    revision_of,
    upgrade,
)
from bot.storage.workers import Workers
from bot.support.clock import Clock
from games.common import Refusal

log = logging.getLogger(__name__)

FRESH_SECONDS = 3600  # A younger backup is taken for a move between databases, made with the bot stopped.
_HOUSEKEEPING = (VERSION_TABLE, "chores", "seen")  # A bot that has only been started has rows in these.


@dataclass(frozen=True)
class Backup:
    revision: str
    made: float
    batches: Iterable[Batch]


@dataclass(frozen=True)
class _Later:
    """What the replaced database knew."""

    erasures: set[erasure_log.Entry]
    unsent: set[str]  # The nonces of the posts in its outbox.
    editions: contests.Remembered
    stops: list[tuple[str, str, str]]


async def restore(url: str, backup: Backup, platforms: Iterable[str], clock: Clock, *, replace: bool) -> int:
    """Returns the number of rows. Refuses while any of the platforms is being served from the database."""
    if not is_revision(backup.revision):
        raise _edited("it names no revision of the schema")
    if backup.revision > schema.REVISION:
        raise Refusal("That backup was made by a newer wordparlor. Upgrade this one.")
    path = sqlite_file(url)
    async with open_unmigrated(url) as database, AsyncExitStack() as stack:
        with explained(url):
            connection = await stack.enter_async_context(database.connect())
            async with connection.begin():
                for platform in platforms:
                    if path:
                        stack.enter_context(file_lease(path, platform))
                    else:
                        await stack.enter_async_context(
                            server_lease(database, platform, clock, stand_by=False)
                        )
                        await _keep_workers_out(connection, platform)
                await connection.run_sync(lock_schema)
                later = await _clear(connection, replace=replace)
                count = await connection.run_sync(_write, backup)
                await _catch_up(connection, later, backup.made, clock.now())
                await connection.run_sync(leftovers.mark)
    return count


async def _keep_workers_out(connection: AsyncConnection, platform: str) -> None:
    """Locks out the workers of a platform that can have several, and so has no lease to take."""
    workers = Workers(platform, several=True)
    await workers.begin(connection, shared_lock=False)
    if workers.others:
        raise Refusal(f"Another wordparlor is already serving {platform} from this database. Stop it first.")


async def _clear(connection: AsyncConnection, *, replace: bool) -> _Later | None:
    """Drops wordparlor's tables. Returns None if they held nothing."""
    await connection.run_sync(check_upgrade)
    later = None
    if await connection.run_sync(_holds_data):
        if not replace:
            raise Refusal(
                "This database holds data already. Set DATABASE_URL to an empty one, "
                "or add --replace to erase what it holds."
            )
        later = await _read_later(connection)
    for table in reversed(await connection.run_sync(_present)):
        await connection.run_sync(table.drop)
    await connection.run_sync(check_upgrade)  # Early migrations make tables that later ones drop.
    return later


def _present(connection: Connection) -> list[Table]:
    revision = revision_of(connection)
    return own_tables(connection, revision) if revision else []


def _holds_data(connection: Connection) -> bool:
    lasting = [table for table in _present(connection) if table.name not in _HOUSEKEEPING]
    return any(connection.scalar(select(select(table).exists())) for table in lasting)


async def _read_later(connection: AsyncConnection) -> _Later | None:
    """None if the database is too damaged, which may be the very reason for restoring."""
    try:
        async with connection.begin_nested():
            await connection.run_sync(upgrade, schema.REVISION)
            unsent = set(await connection.scalars(select(schema.outbox.c.nonce)))
            return _Later(
                await erasure_log.entries(connection),
                unsent,
                await contests.remember(connection),
                await reminders.stopped(connection),
            )
    except DBAPIError:
        log.warning("The replaced database cannot be read, so erasures since the backup are not repeated.")
        return None


def _write(connection: Connection, backup: Backup) -> int:
    upgrade(connection, backup.revision)
    tables = {
        each.name: each for each in own_tables(connection, backup.revision) if each.name != VERSION_TABLE
    }
    count = 0
    for batch in backup.batches:
        if batch.table not in tables:
            raise _edited("it has rows for a table that wordparlor does not")
        _insert(connection, tables[batch.table], batch)
        count += len(batch.rows)
    if connection.dialect.name == "postgresql":
        for table in tables.values():
            if (column := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, column.name)
                connection.execute(select(func.setval(sequence, func.max(column))))
    upgrade(connection, schema.REVISION)
    return count


def _insert(connection: Connection, table: Table, batch: Batch) -> None:
    """The kinds of the values are checked here, since SQLite would store any value in any column."""
    misfit = _edited(f"its rows do not fit the table {table.name}")
    if sorted(batch.columns) != sorted(table.c.keys()) or not batch.rows:
        raise misfit
    kinds = [table.c[name].type.python_type for name in batch.columns]
    kinds_or_null = [(int | float if kind is float else kind) | None for kind in kinds]
    if not all(
        len(row) == len(kinds) and all(map(isinstance, row, kinds_or_null, strict=True)) for row in batch.rows
    ):
        raise misfit
    try:
        connection.execute(insert(table), [dict(zip(batch.columns, row, strict=True)) for row in batch.rows])
    except (DBAPIError, OverflowError) as error:
        if outage_reason(error):
            raise
        raise misfit from None


def _edited(sign: str) -> Refusal:
    return Refusal(f"That backup has been edited or damaged: {sign}. Nothing was restored. Use another one.")


async def _catch_up(connection: AsyncConnection, later: _Later | None, made: float, now: float) -> None:
    # What was due since the backup counts as announced, except where the replaced database knows better.
    await contests.carry_over(connection, None, made, now)
    await reminders.carry_over(connection, later.stops if later else (), now)
    if later:
        # Someone who was erased before the backup, and has played since, keeps what the backup has of them.
        erased = later.erasures - await erasure_log.entries(connection)
        await erasure.repeat(connection, erasure_log.matcher(erased))
        await erasure_log.add(connection, erased)
        await contests.carry_over(connection, later.editions, made, now)
    if later or now - made > FRESH_SECONDS:
        await _drop_sent_posts(connection, later.unsent if later else set())


async def _drop_sent_posts(connection: AsyncConnection, unsent: set[str]) -> None:
    """Posts that were waiting when the backup was made have gone out since, or are no longer news.

    Those of a table that is still open stay, since its game goes on from the backup and waits for them.
    """
    posts, tables = schema.outbox.c, schema.tables.c
    open_tables = set(await connection.scalars(select(tables.id).where(tables.place.is_not(None))))
    for nonce, data in (await connection.execute(select(posts.nonce, posts.data))).all():
        if nonce not in unsent and _table_of(data) not in open_tables:
            await connection.execute(delete(schema.outbox).where(posts.nonce == nonce))


def _table_of(post: bytes) -> str | None:
    try:
        return json.decode(post, type=Post).table
    except DecodeError, UnicodeError:
        return None
