"""On PostgreSQL, a job locks only the servers that it touches."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.runtime.engine import SLOW_SECONDS, STALL_SECONDS
from bot.storage.locks import WHOLE_PLATFORM
from bot.storage.sql.outage_reason import Unavailable
from tests.rigs.storage import dump


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


async def no_settling():
    await asyncio.sleep(0)


@asynccontextmanager
async def slow_job(bare, worker, step=None, **about):
    """It holds its locks until the block ends."""
    began, let_go = asyncio.Event(), asyncio.Event()

    async def slow(job):
        if step:
            await step(job)
        began.set()
        await let_go.wait()

    ended = worker.engine.run(slow, **about)
    await began.wait()
    await bare.clock.advance(SLOW_SECONDS, no_settling)
    try:
        yield
    finally:
        let_go.set()
    await ended


async def waits(worker, work):
    """The work, as a task, once it has been parked behind a lock."""
    task = asyncio.ensure_future(work)
    while not any(worker.engine._queue.parked.values()):
        assert not task.done()
        await asyncio.sleep(0.001)
    return task


async def begin_in(bare, server, name):
    for line in ("wow start rounds:1", "wow go"):
        await bare.ask(name, line, server=server, channel=f"#{server}")


async def saved_tables(bare):
    return b" ".join(row.data for row in (await dump(bare.parlor))["tables"])


@pytest.mark.parametrize("same_worker", [True, False])
async def test_a_slow_job_holds_up_its_own_server_and_no_other(bare, same_worker):
    slowed = bare.parlor
    worker = slowed if same_worker else await bare.start()
    await begin_in(bare, "one", "ann")
    await begin_in(bare, "two", "bob")
    async with slow_job(bare, slowed, about="one"):
        held_up = await waits(worker, worker.message(bare.message("ann", "street")))
        await worker.message(bare.message("bob", "statement"))
        await worker.request(bare.request("cy", "wow join", server="two", channel="#two"))
        for _ in range(STALL_SECONDS + 1):
            await asyncio.gather(*(each.check_workers() for each in bare.workers))
            await bare.clock.advance(1, no_settling)
        assert not held_up.done()
        assert not worker.outages.under_way
    await held_up
    saved = await saved_tables(bare)
    assert all(word in saved for word in (b"street", b"statement", b'"cy"'))


async def test_a_deadline_that_waits_for_its_server_holds_up_no_other(bare):
    await begin_in(bare, "one", "ann")
    await bare.wait(2)
    await begin_in(bare, "two", "bob")
    await bare.wait(59)
    revealed = asyncio.Event()

    async def hook(post):
        assert post.to != "#one"
        if post.to == "#two":
            revealed.set()

    async with slow_job(bare, bare.parlor, about="one"):
        bare.platform.hook = hook
        await bare.clock.advance(1, no_settling)
        await waits(bare.parlor, revealed.wait())
        await bare.clock.advance(2, no_settling)
        await revealed.wait()
        bare.platform.hook = None
    await bare.wait(30)
    assert (await bare.points()).keys() == {"ann", "bob"}


async def test_a_command_waits_for_the_server_in_which_its_sender_is_seated(bare):
    await begin_in(bare, "one", "ann")
    async with slow_job(bare, bare.parlor, about="one"):
        start = bare.request("ann", "wow start", server="two", channel="#two")
        held_up = await waits(bare.parlor, bare.parlor.request(start))
    await held_up
    assert [row.server for row in (await dump(bare.parlor))["tables"]] == ["one"]


async def test_one_person_who_starts_in_two_servers_at_once_gets_one_seat(bare):
    workers = {"one": bare.parlor, "two": await bare.start()}
    names = [f"player{number}" for number in range(10)]
    for name in names:
        await asyncio.gather(*(
            worker.request(bare.request(name, "wow start", server=server, channel=f"#{server}{name}"))
            for server, worker in workers.items()
        ))  # fmt: skip
    assert len((await dump(bare.parlor))["tables"]) == len(names)


@pytest.mark.parametrize("reach", ["table", "platform"])
async def test_a_job_that_reaches_past_its_server_gets_that_lock_too(bare, reach):
    await begin_in(bare, "one", "ann")

    async def reach_out(job):
        if reach == "table":
            await job.tables.at_place("#one")
        else:
            job.tables.require_lock(WHOLE_PLATFORM)

    slowed, worker = bare.parlor, await bare.start()
    async with slow_job(bare, slowed, reach_out, about="two"):
        join = bare.request("bob", "wow join", server="one", channel="#one")
        joining = asyncio.ensure_future(worker.request(join))
        done, _ = await asyncio.wait([joining], timeout=0.3)
        assert not done
    await joining
    assert b'"bob"' in await saved_tables(bare)


async def test_with_no_spare_connection_jobs_wait_for_the_slow_one(bare, monkeypatch):
    refused = asyncio.Event()

    def refuse(_database):
        refused.set()
        raise Unavailable("too many connections")

    await begin_in(bare, "two", "bob")
    monkeypatch.setattr(type(bare.parlor.database), "connect", refuse)
    async with slow_job(bare, bare.parlor, about="one"):
        saving = asyncio.ensure_future(bare.parlor.message(bare.message("bob", "street")))
        await refused.wait()
    await saving
    assert not bare.parlor.outages.cannot_save
    assert b"street" in await saved_tables(bare)
