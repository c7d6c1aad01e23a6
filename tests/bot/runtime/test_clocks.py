"""A clock that is wrong, or that leaps over a long outage, costs no move and no data."""

from random import Random

import pytest

from adapters.wiring import open_parlor
from bot.runtime.pruning import DAY
from bot.support.backoff import backoff
from bot.support.clock import ManualClock, PlatformClock, SystemClock
from bot.support.seeds import SeedsFrom
from tests.rigs.base import START
from tests.rigs.storage import dump

YEAR = 365 * DAY


@pytest.mark.parametrize("skew", [0, 5, -10, YEAR])
def test_date_headers_bring_a_clock_to_the_platforms_time(skew):
    random, errors = Random(1), []
    host = ManualClock(START + skew)
    clock = PlatformClock(host)
    for _ in range(100):
        host._now += random.uniform(0, 3)
        asked_at = host.now()
        stamp = int(asked_at - skew + 0.05)
        host._now += 0.1
        clock.observe(stamp, asked_at, precision=1)
        errors.append(abs(clock.offset + skew))
    assert errors[0] <= 1.1
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] <= (0.1 if skew else 0)


@pytest.mark.parametrize("skew", [5, -10])
async def test_the_platforms_clock_judges_the_first_and_last_second_of_a_window(bare, skew):
    class Host:
        runs = False

        def now(self):
            return bare.clock.now() + skew

        def call_at(self, when, callback):
            return bare.clock.call_at(when - skew, callback)

    await bare.kill()
    clock = PlatformClock(Host())
    clock.observe(bare.clock.now(), clock.machine.now())
    async with open_parlor(bare.settings, bare.platform, clock, SeedsFrom(1)) as parlor:
        bare.workers[parlor] = None
        await parlor.start()
        await parlor.connected()
        await bare.begin("ann")
        for wait, word in ((1, "street"), (58, "sport"), (2, "start")):
            await bare.wait(wait)
            await bare.dm("ann", word)
        await bare.wait(30)
        points = await bare.points()
        del bare.workers[parlor]
    assert points == {"ann": 2}


@pytest.mark.parametrize("restarts", [1, 2])
async def test_after_three_weeks_down_each_dm_has_had_one_effect(bare, restarts):
    await bare.ask("ann", "wrummy start")
    await bare.dm("ann", "!draw")
    await bare.kill()
    bare.message("ann", "!draw")
    await bare.wait(21 * DAY)
    await bare.start()
    for _ in range(restarts - 1):
        await bare.kill()
        await bare.start()
    await bare.dm("ann", "!draw")
    assert "Stock 64" in bare.platform.texts("ann")[-1]


async def test_a_board_that_outlasts_the_keys_of_its_dms_does_not_replay_them(bare):
    await bare.ask("ann", "wrummy start")
    await bare.dm("ann", "!draw")
    await bare.wait(10 * DAY)
    await bare.dm("ann", "!draw")
    await bare.kill()
    await bare.start()
    assert "Stock 67" in bare.platform.texts("ann")[-1]


async def test_starts_a_year_ahead_prune_nothing_that_is_live(bare):
    await bare.begin("ann")
    await bare.dm("ann", "street")
    await bare.wait(80)
    before = await dump(bare.parlor)
    await bare.kill()
    bare.clock._now += YEAR
    for _ in range(5):
        await bare.start()
        await bare.kill()
    await bare.start()
    during = await dump(bare.parlor)
    for name in ("standings", "slots"):
        assert during[name] == before[name]
    assert {row.key for row in during["seen"]} >= {row.key for row in before["seen"]}


async def test_one_start_a_year_ahead_leaves_no_timer_a_year_away(bare):
    await bare.begin("ann")
    await bare.kill()
    right = bare.clock.now()
    bare.clock._now += YEAR
    await bare.start()
    await bare.parlor.engine.run(lambda job: job.schedule("reminder", "", job.now + DAY))
    await bare.ask("bob", "wow start", channel="#other")
    await bare.kill()
    bare.clock._now = right + 10
    await bare.start()
    kept = await dump(bare.parlor)
    assert max(row.due for row in kept["chores"]) <= bare.clock.now() + DAY
    assert max(row.at for row in (*kept["seen"], *kept["slots"])) <= bare.clock.now()
    await bare.dm("ann", "street")
    await bare.wait(400)
    assert await bare.points() == {"ann": 1}
    assert [row.place for row in (await dump(bare.parlor))["tables"]] == [None, None]


def test_backoff_doubles_up_to_its_limit_with_jitter_on_a_running_clock():
    assert [backoff(ManualClock(0), n, 2, 10) for n in (1, 2, 3, 4, 5000)] == [2, 4, 8, 10, 10]
    waits = {backoff(SystemClock(), 3) for _ in range(20)}
    assert len(waits) > 1
    assert all(3 <= wait <= 4 for wait in waits)
