"""When the leaderboards' weeks and months turn."""

import pytest

from bot.storage.rankings import standings

GAME = "ann: /wow start rounds:1\nann: /wow go\nann dm: street\nwait 80"
YEAR = 365 * 24 * 3600


async def is_on_board(table, period, moment):
    return "ann" in (await table.play(f"at {moment}\nbob: /wow leaderboard {period}")).to("bob")


@pytest.mark.parametrize(("period", "last_day"), [("week", "2026-01-04"), ("month", "2026-01-31")])
async def test_they_turn_at_midnight_in_the_servers_zone(table, period, last_day):
    await table.play(f"ann: /parlor settings timezone Los Angeles\nwait 86400\n{GAME}")
    assert await is_on_board(table, period, f"{last_day}T16:05-08:00")
    assert await is_on_board(table, period, f"{last_day}T23:59:30-08:00")
    assert "ann" not in (await table.play(f"wait 30\nbob: /wow leaderboard {period}")).to("bob")


@pytest.mark.parametrize("zone", ["UTC+14", "UTC-12"])
@pytest.mark.parametrize(("period", "last_day"), [("week", "2026-01-04"), ("month", "2026-01-31")])
async def test_a_change_of_zone_leaves_the_period_under_way_as_it_was(table, zone, period, last_day):
    await table.play(f"{GAME}\nann: /parlor settings timezone Tokyo\nann: /parlor settings timezone {zone}")
    assert await is_on_board(table, period, f"{last_day}T23:59:30+00:00")
    assert "ann" not in (await table.play(f"wait 30\nbob: /wow leaderboard {period}")).to("bob")


@pytest.mark.parametrize("error", [YEAR, -YEAR])
async def test_a_wrong_clock_prunes_no_live_period(table, error):
    await table.play(GAME)
    await table.parlor.engine.run(lambda job: standings.prune(job.connection, job.now + error))
    assert await is_on_board(table, "week", "2026-01-02T00:00+00:00")
    assert await is_on_board(table, "month", "2026-01-02T00:00+00:00")
