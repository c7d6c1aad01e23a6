"""A newer wordparlor leaves the database alone while an older one serves from it."""

from contextlib import AsyncExitStack

import asyncpg
import pytest
from sqlalchemy import text

from bot.storage.schema import REVISION
from bot.storage.sql.database import looking_at, open_database, open_unmigrated
from bot.storage.sql.lease import file_lease, server_lease
from bot.storage.sql.liveness import hang_up
from bot.storage.sql.location import sqlite_file
from bot.storage.sql.revisions import revision_of, upgrade
from bot.storage.workers import Workers
from bot.support.clock import ManualClock
from games.common import Refusal

RELEASED = "0006"


async def hold_lease(stack, database, url):
    if path := sqlite_file(url):
        stack.enter_context(file_lease(path, "slack"))
    else:
        await stack.enter_async_context(server_lease(database, "slack", ManualClock(0), stand_by=False))


async def join_workers(stack, database, url):
    if sqlite_file(url):
        pytest.skip("Only PostgreSQL has workers that hold no lease.")
    connection = await database.connect()
    stack.push_async_callback(hang_up, connection)
    stack.push_async_callback(connection.execute, text("SELECT pg_advisory_unlock_all()"))
    await Workers("slack", several=True).join(connection, watched=False)


@pytest.mark.parametrize("serve", [hold_lease, join_workers])
async def test_the_upgrade_waits_until_the_older_release_has_stopped(database_url, serve):
    async with open_unmigrated(database_url) as database, AsyncExitStack() as stack:
        async with database.begin() as connection:
            await connection.run_sync(upgrade, RELEASED)
            await connection.execute(text("INSERT INTO chores VALUES ('slack', 'prune', '', 0)"))
        await serve(stack, database, database_url)
        with pytest.raises(Refusal, match=r"needs upgrading.*already serving slack"):
            await open_database(database_url).__aenter__()
        async with looking_at(database_url) as connection:
            assert await connection.run_sync(revision_of) == RELEASED

    async with open_database(database_url) as database, database.connect() as connection:
        assert await connection.run_sync(revision_of) == REVISION


@pytest.mark.parametrize(
    "released_lock",
    ["pg_advisory_lock(hashtext('slack lease'))", "pg_advisory_lock_shared(hashtext('slack'), 7)"],
)
async def test_it_waits_too_in_a_schema_other_than_public(postgres_url, released_lock):
    url, released = f"{postgres_url}?search_path=older", await asyncpg.connect(postgres_url)
    await released.execute(f"CREATE SCHEMA older; SELECT {released_lock}")
    try:
        async with open_unmigrated(url) as database, database.begin() as connection:
            await connection.run_sync(upgrade, RELEASED)
            await connection.execute(text("INSERT INTO chores VALUES ('slack', 'prune', '', 0)"))
        with pytest.raises(Refusal, match=r"needs upgrading.*already serving slack"):
            await open_database(url).__aenter__()
        await released.execute("SELECT pg_advisory_unlock_all()")
        async with open_database(url) as database, database.connect() as connection:
            assert await connection.run_sync(revision_of) == REVISION
    finally:
        await released.execute("DROP SCHEMA older CASCADE")
        await released.close()
