import asyncio

import pytest
from sqlalchemy import text

from bot.storage.sql.database import open_database
from bot.storage.sql.lease import RENEW_SECONDS, LeaseLost, server_lease
from bot.support.clock import ManualClock
from games.common import Refusal

CUT_OFF_THE_HOLDER = text(
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory' "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


@pytest.fixture
async def database(postgres_url):
    async with open_database(postgres_url) as opened:
        yield opened


@pytest.fixture
def clock():
    """A lease is watched only on a clock that runs."""
    clock = ManualClock(0)
    clock.runs = True
    return clock


async def finish(task, clock):
    while not task.done():
        await clock.advance(RENEW_SECONDS, lambda: asyncio.sleep(0))
    await task


async def test_one_worker_holds_a_lease_and_the_next_takes_it_over(database, clock):
    order = []

    async def stand_by():
        async with server_lease(database, "discord", clock, stand_by=True):
            order.append("second")

    async with server_lease(database, "discord", clock, stand_by=True):
        waiting = asyncio.ensure_future(stand_by())
        with pytest.raises(Refusal, match="already serving discord"):
            await server_lease(database, "discord", clock, stand_by=False).__aenter__()
        order.append("first")
    await finish(waiting, clock)
    assert order == ["first", "second"]


async def test_a_holder_that_was_cut_off_and_replaced_is_stopped(database, clock):
    holding = asyncio.Event()

    async def serve():
        async with server_lease(database, "discord", clock, stand_by=True):
            holding.set()
            await asyncio.Event().wait()

    serving = asyncio.ensure_future(serve())
    await holding.wait()
    async with database.connect() as connection:
        await connection.execute(CUT_OFF_THE_HOLDER)
    async with server_lease(database, "discord", clock, stand_by=False):
        with pytest.raises(LeaseLost):
            await finish(serving, clock)


@pytest.mark.parametrize("stand_by", [True, False])
async def test_a_timeout_of_the_holders_own_is_not_a_lost_lease(database, clock, stand_by):
    with pytest.raises(TimeoutError):
        async with server_lease(database, "discord", clock, stand_by=stand_by):
            raise TimeoutError


async def test_a_database_that_does_not_answer_is_not_a_lost_lease(database, clock, monkeypatch):
    async def silent(_engine):
        raise TimeoutError

    monkeypatch.setattr(type(database), "connect", silent)
    with pytest.raises(TimeoutError):
        await server_lease(database, "discord", clock, stand_by=True).__aenter__()
