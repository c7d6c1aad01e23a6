"""A DM that one worker is holding is overtaken by nothing on another."""

import asyncio

import pytest

from bot.chat.platform import TryLater
from bot.runtime.inbound.inbox import GIVE_UP_SECONDS
from bot.storage.sql.outage_reason import Unavailable
from tests.rigs.storage import dump


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


async def serve(bare, seconds, *workers):
    """As each worker does on a clock that runs."""
    for _ in range(seconds):
        for worker in workers:
            await worker.check_workers()
        await bare.wait(1)


async def refuse(*_):
    raise Unavailable("connection refused")


async def limit(*_):
    raise TryLater(100)


async def lose_the_database(bare, worker):
    worker.engine._connect = refuse
    await bare.hang_up(worker)


async def cut_off(bare, holder, other, text):
    """The DM comes after the other worker has noticed, and has read every history."""
    await lose_the_database(bare, holder)
    await serve(bare, 1, holder, other)
    await bare.dm("ann", text, worker=holder)


async def hung(bare, holder, other, text):
    """The database still counts it as alive."""
    holder.engine.run = lambda *_, **__: bare.hang()
    bare.receiving = asyncio.ensure_future(holder.message(bare.message("ann", text)))
    await serve(bare, 3, other)


async def dead(bare, holder, other, text):
    """The load balancer sends it a DM after the other worker has read every history."""
    await lose_the_database(bare, holder)
    await serve(bare, 1, other)
    bare.message("ann", text)


async def history_fails(bare, holder, other, text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bare.platform, "history", limit)
        holder.disconnected()
        await holder.connected()
    await bare.dm("ann", text, worker=holder)


async def slow(bare, holder, other, text):
    """The worker is well, but this one DM is not getting through."""
    holder._inbox._save = bare.hang
    holder._timers._start = lambda *_: None  # Its own deadlines would wait for the DM.
    bare.receiving = asyncio.ensure_future(holder.message(bare.message("ann", text)))
    await serve(bare, 3, holder, other)


@pytest.fixture
async def pair(bare):
    older = bare.parlor
    yield await bare.start(), older
    if receiving := getattr(bare, "receiving", None):
        receiving.cancel()


HOLDS = pytest.mark.parametrize("hold", [cut_off, hung, dead, history_fails, slow])


@HOLDS
@pytest.mark.parametrize("event", ["deadline", "done", "dm"])
async def test_a_round_does_not_end_without_a_word_that_another_worker_holds(bare, pair, hold, event):
    holder, other = pair
    await bare.begin("ann")
    await bare.wait(52)
    await serve(bare, 1, *pair)
    await hold(bare, holder, other, "street")
    if event == "done":
        await bare.ask("ann", "wow done", worker=other)
    elif event == "dm":
        await bare.dm("ann", "!done", worker=other)
    await bare.wait(110)
    await serve(bare, 1, other)
    await bare.wait(60)
    assert [row.points for row in (await dump(other))["results"]] == [1]


@HOLDS
@pytest.mark.parametrize("event", ["dm", "press", "page"])
async def test_a_move_does_not_overtake_one_that_another_worker_holds(bare, pair, hold, event):
    holder, other = pair
    await bare.ask("ann", "wrummy start", worker=other)
    await serve(bare, 1, *pair)
    await hold(bare, holder, other, "!draw")
    await bare.wait(0.1)

    async def look(job):
        return (await job.tables.of_person("ann")).touched

    if event == "page":
        assert await other.submit(look, "a tap", "ann", None, shared_lock=True) == bare.clock.now()
    elif event == "press":
        assert "Stock 73" in await bare.ask("ann", "wrummy undo", worker=other)
        assert "Stock 70" in bare.platform.texts("ann")[-1]
    else:
        await bare.dm("ann", "!undo", worker=other)
        assert any("Stock 70" in text for text in bare.platform.texts("ann"))
        assert "Stock 73" in bare.platform.texts("ann")[-1]


async def test_dms_held_by_two_workers_keep_their_order_when_the_history_never_comes(bare, pair):
    await bare.ask("ann", "wrummy start")
    bare.platform.history = refuse
    for worker in pair:
        worker.disconnected()
        await worker.connected()
    first, second = pair
    for worker, text in ((first, "!draw"), (second, "!undo"), (second, "!draw"), (first, "!undo")):
        await serve(bare, 1, *pair)
        await bare.dm("ann", text, worker=worker)
    await bare.wait(GIVE_UP_SECONDS - 20)
    await serve(bare, 30, *pair)
    assert "Stock 73" in bare.platform.texts("ann")[-1]
    assert not any(worker._inbox.behind for worker in pair)


async def test_a_scheduled_job_waits_for_a_dm_that_another_worker_holds(bare, pair):
    holder, other = pair
    ran = []

    async def close(job, _subject):
        ran.append(job.now)

    other.services.scheduled_jobs["close"] = holder.services.scheduled_jobs["close"] = close
    await bare.ask("ann", "wrummy start")
    await history_fails(bare, holder, other, "!draw")
    await other.engine.run(lambda job: job.schedule("close", "one", job.now + 1))
    await serve(bare, 3, *pair)
    assert not ran
    await bare.wait(100)
    assert len(ran) == 1


async def test_workers_that_start_together_give_the_time_back(bare):
    await bare.begin("ann")
    await bare.kill()
    await bare.wait(500)
    joined = await bare.open()
    joined.outages._started = False  # As if both had joined before either looked for the other.
    await bare.start()
    await joined.connected()
    await bare.wait(29)
    await bare.dm("ann", "street")
    await bare.wait(30)
    assert await bare.points() == {"ann": 1}


@pytest.mark.parametrize("other_worker", ["well", "stopped", "long dead"])
async def test_no_history_is_read_while_no_worker_is_in_doubt(bare, pair, other_worker):
    gone, worker = pair
    await bare.ask("ann", "wrummy start")
    if other_worker == "stopped":
        await bare.hang_up(gone)
        await bare.kill(gone)
    elif other_worker == "long dead":
        await lose_the_database(bare, gone)
        await bare.wait(GIVE_UP_SECONDS)
    await serve(bare, 2, *(pair if other_worker == "well" else [worker]))
    bare.platform.history = refuse
    await bare.dm("ann", "!draw", worker=worker)
    assert "Stock 70" in bare.platform.texts("ann")[-1]


async def test_a_new_worker_gives_time_back_for_an_outage_that_only_older_workers_saw(bare, pair):
    await bare.begin("ann")
    await serve(bare, 2, *pair)
    for worker in pair:
        worker._timers._start = lambda *_: None
    await serve(bare, 70, *pair)
    newest = await bare.start()
    await serve(bare, 20, newest, *pair)
    await bare.dm("ann", "street", worker=newest)
    await serve(bare, 30, newest, *pair)
    assert await bare.points() == {"ann": 1}


async def test_a_press_costs_no_query_while_a_history_is_backing_off(bare):
    await bare.begin("ann")
    await history_fails(bare, bare.parlor, None, "street")
    commits = bare.parlor.engine.tally["commits"]
    assert "still fetching" in await bare.ask("ann", "wow done")
    assert bare.parlor.engine.tally["commits"] == commits
