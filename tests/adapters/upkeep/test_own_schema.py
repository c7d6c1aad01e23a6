"""Installations that share one PostgreSQL database, each in its own schema."""

import asyncio
from contextlib import AsyncExitStack

import asyncpg
import pytest

from bot.storage import locks
from bot.storage.sql.database import open_database
from bot.storage.sql.lease import server_lease
from bot.storage.sql.notifications import Notifications
from bot.storage.sql.revisions import lock_schema
from bot.storage.workers import Workers
from bot.support.clock import ManualClock
from games.common import Refusal
from tests.rigs.storage import dump

CLOCK = ManualClock(0)


@pytest.fixture
async def own_url(postgres_url):
    """`postgres_url` is another installation's, in the schema `public`."""
    connection = await asyncpg.connect(postgres_url)
    await connection.execute("CREATE SCHEMA parlor")
    yield f"{postgres_url}?search_path=parlor"
    await connection.execute("DROP SCHEMA parlor CASCADE")
    await connection.close()


async def hold_every_lock(stack, url):
    database = await stack.enter_async_context(open_database(url))
    await stack.enter_async_context(server_lease(database, "discord", CLOCK, stand_by=False))
    connection, workers = await stack.enter_async_context(database.connect()), Workers("slack", several=True)
    await connection.exec_driver_sql("SET lock_timeout = '1s'")
    await workers.join(connection, watched=False)
    await workers.begin(connection, shared_lock=False)
    await workers.adopt_posts(connection)
    await connection.run_sync(lock_schema)
    return workers.others, await locks.take(connection, ["a server"], [], shared=False, waits=False)


async def test_neither_waits_for_the_others_locks_or_counts_its_workers(postgres_url, own_url):
    async with AsyncExitStack() as stack:
        for url in (postgres_url, own_url):
            assert await hold_every_lock(stack, url) == (set(), ({"a server"}, {}))


async def test_a_search_path_that_leads_to_the_same_tables_shares_their_locks(postgres_url, own_url):
    async with AsyncExitStack() as stack:
        await hold_every_lock(stack, postgres_url)
        with pytest.raises(Refusal, match="already serving"):
            await hold_every_lock(stack, f"{own_url},public")


async def test_notifications_stay_in_their_installation(postgres_url, own_url):
    connected, ends, heard = asyncio.Semaphore(0), [], []
    for url in (postgres_url, postgres_url, own_url, own_url):
        heard.append(asyncio.Queue())
        ends.append(Notifications(url, CLOCK, heard[-1].put_nowait, connected.release))
    tasks = [asyncio.create_task(end.run()) for end in ends]
    for _ in ends:
        await connected.acquire()
    for sender, line in ((0, "public"), (2, "parlor")):
        ends[sender].send(line)
        assert await heard[sender + 1].get() == line
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def test_backup_restore_and_erase_leave_the_other_alone(table, own_url, cli, tmp_path, capsys):
    await table.play("ann: /wow start rounds:1\nann: /wow go\nann dm: street\nwait 300")
    before = await dump(table.parlor)
    await cli(table.settings.database.url, "backup", tmp_path / "public.backup")
    await cli(own_url, "restore", tmp_path / "public.backup")
    await cli(own_url, "backup", tmp_path / "own.backup")
    await cli(own_url, "restore", "--replace", tmp_path / "own.backup")
    assert await cli(own_url, "doctor") == 0
    await cli(own_url, "erase", "--person", "ann", "--yes")
    assert "Erased the person" in capsys.readouterr().out
    assert await dump(table.parlor) == before


async def test_a_missing_schema_is_named(postgres_url, cli, capsys):
    assert await cli(f"{postgres_url}?search_path=parlour", "doctor") == 1
    assert "CREATE SCHEMA" in capsys.readouterr().out
