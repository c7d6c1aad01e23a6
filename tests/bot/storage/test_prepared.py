import asyncio

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from bot.storage import seen
from bot.storage.schema import seats
from bot.storage.sql.database import open_database
from bot.storage.sql.outage_reason import outage_reason
from bot.storage.sql.prepared import fetch, items, write
from bot.storage.sql.upsert import insert

ADD = insert(seats)
AMONG = select(seats.c.person).where(seats.c.person.in_(items("people")), seats.c.table_id == "here")
ODD = ["a'b", 'c"d', "e\\f", "g,h", "{i}", "NULL", "12", "", "é😀", ":people"]


@pytest.fixture
async def database(database_url):
    async with open_database(database_url) as database:
        yield database


async def test_any_text_is_an_item_of_its_own(database):
    async with database.begin() as connection:
        await write(connection, ADD, [{"person": person, "table_id": "here"} for person in ODD])
        for person in ODD:
            assert [tuple(row) for row in await fetch(connection, AMONG, people=[person, "x"])] == [(person,)]
        assert not await fetch(connection, AMONG, people=[])
        assert await seen.mark(connection, ODD[:3], 1.5) == set(ODD[:3])
        assert await seen.mark(connection, ODD, 2.5) == set(ODD[3:])


async def test_a_write_belongs_to_the_connections_transaction(database):
    async with database.connect() as connection:
        await write(connection, ADD, [{"person": "ann", "table_id": "here"}])
        await connection.commit()
        await write(connection, ADD, [{"person": "bob", "table_id": "here"}])
        await connection.rollback()
    async with database.connect() as connection:
        assert list(await connection.scalars(select(seats.c.person))) == ["ann"]


async def test_a_failure_is_sqlalchemys_own_and_holds_no_parameters(database):
    async with database.connect() as connection:
        with pytest.raises(DBAPIError) as failure:
            await write(connection, ADD, [{"person": "ann", "table_id": "secret"}] * 2)
    assert "secret" not in str(failure.value)
    assert outage_reason(failure.value) is None


async def test_a_write_that_waits_for_a_lock_leaves_the_event_loop_free(database):
    async with database.connect() as holder, database.connect() as waiter:
        await write(holder, ADD, [{"person": "ann", "table_id": "here"}])
        await write(holder, ADD, [{"person": "bob", "table_id": "here"}])
        waiting = asyncio.create_task(
            write(waiter, ADD, [{"person": "bob", "table_id": "here"}]), eager_start=True
        )
        await holder.rollback()
        await waiting
        assert [tuple(row) for row in await fetch(waiter, AMONG, people=["ann", "bob"])] == [("bob",)]


async def test_a_connection_that_is_lost_within_a_transaction_is_an_outage(database):
    if database.dialect.name == "sqlite":
        pytest.skip("SQLite has no connection to lose")
    async with database.connect() as connection:
        await write(connection, ADD, [{"person": "ann", "table_id": "here"}])
        with pytest.raises(DBAPIError) as failure:
            await fetch(connection, select(func.pg_terminate_backend(func.pg_backend_pid())))
        assert outage_reason(failure.value)
        await connection.rollback()
        assert not await fetch(connection, AMONG, people=["ann"])
