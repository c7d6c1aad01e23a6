"""No change of time or zone, outage or wrong clock shortens a period, repeats one or breaks a streak."""

import pytest

from bot.contests import streaks
from bot.contests.contest import contests_of
from tests.rigs.storage import dump
from tests.scenarios.weekly_hands import SET_WORDS, play_hands, posts, words_in
from tests.scenarios.wrummy_deals import SMALL, always_deal

HOUR, DAY, YEAR = 3600, 24 * 3600, 365 * 24 * 3600
WIN = "ann: /wrummy daily\nann dm: cat\n"


@pytest.fixture(autouse=True)
def _easy_deals(monkeypatch):
    always_deal(monkeypatch, SMALL)


async def streak(table, contest="wrummy-daily", name="ann"):
    def read(job):
        return streaks.of(job, contests_of(job.services)[contest], "terminal:server", f"terminal:@{name}")

    return await table.parlor.engine.run(read)


async def start_once_ahead(table, seconds, script=""):
    right = table.clock.now()
    log = await table.restart(f"wait {seconds}")
    await table.play(script)
    await table.stop()
    table.clock._now = right + 60
    await table.start()
    await table.wait(0)
    return log


async def test_a_members_first_choice_of_time_does_not_end_a_week_that_has_been_played(table):
    await play_hands(table, "ann", 1)
    log = await table.play("at 2026-01-06T12:00:00Z\nbob: /woker weekly on time:0:00 timezone:UTC+14")
    assert "applies from next week" in log.to("bob")
    assert not log.to("ann")
    assert "Last week" not in log.buttons("channel")
    assert not await table.play("at 2026-01-07T08:59:59Z")
    assert "ann won" in posts(await table.play("wait 1"))[0]
    assert not posts(await table.play("at 2026-01-13T09:59:59Z"))
    assert posts(await table.play("wait 1"))


@pytest.mark.parametrize("played", [0, 1])
async def test_a_second_choice_of_time_applies_from_next_week(table, played):
    await table.play("ann: /woker weekly on time:17:00")
    await play_hands(table, "bob", played)
    assert not posts(
        await table.play("at 2026-01-07T10:00:00Z\nann: /woker weekly time:9am\nat 2026-01-07T16:59:59Z")
    )
    assert len(posts(await table.play("wait 1"))) == 1
    assert not posts(await table.play("at 2026-01-14T08:59:59Z"))
    assert len(posts(await table.play("wait 1"))) == 1


async def test_a_weekly_post_with_no_zone_of_its_own_follows_the_servers(table):
    await table.play("ann: /woker weekly on\nann: /parlor settings timezone Tokyo")
    assert len(posts(await table.play("at 2026-01-07T00:00:00Z"))) == 1


async def test_the_servers_zone_does_not_move_the_end_of_a_week_that_has_been_played(table):
    await table.play("ann: /woker weekly on")
    await play_hands(table, "bob", 1)
    assert not posts(await table.play("ann: /parlor settings timezone Tokyo\nat 2026-01-07T08:59:59Z"))
    assert posts(await table.play("wait 1"))


@pytest.mark.parametrize("zone", ["UTC+14", "Auckland", "Paris", "Los Angeles", "UTC-12"])
@pytest.mark.parametrize("hour", ["02", "20"])
async def test_a_change_of_zone_gives_no_second_try_and_breaks_no_streak(table, zone, hour):
    await table.play(f"at 2026-01-01T{hour}:00:00Z\n{WIN}ann: /parlor settings timezone {zone}")
    await table.play(f"at 2026-01-01T23:59:00Z\n{WIN}")
    assert await streak(table) == 1
    await table.play(f"at 2026-01-02T{hour}:00:00Z\n{WIN}wait {DAY}\n{WIN}wait {DAY}\n{WIN}")
    days = [attempt.day for attempt in (await dump(table.parlor))["attempts"]]
    assert await streak(table) == len(set(days)) == len(days) >= 3


@pytest.mark.parametrize("zone", ["Auckland", "Los Angeles"])
async def test_a_first_choice_of_zone_that_moves_the_date_at_once_keeps_streaks(table, zone):
    await table.play(f"{WIN}at 2026-01-02T{'12' if zone == 'Auckland' else '02'}:00:00Z")
    await table.play(f"ann: /parlor settings timezone {zone}\n{WIN}")
    assert await streak(table) == 2


async def test_moving_across_the_date_line_skips_a_date_and_no_streak(table):
    await table.play(f"ann: /parlor settings timezone UTC-12\n{WIN}ann: /parlor settings timezone UTC+14")
    await table.play(f"wait {DAY}\n{WIN}")
    assert await streak(table) == 2


@pytest.mark.parametrize(
    ("down", "up", "expected"),
    [
        ("01T23:00", "03T01:00", 2),
        ("02T00:30", "02T23:30", 2),
        ("02T22:30", "03T00:30", 2),
        ("01T13:00", "09T12:00", 2),
        ("02T10:30", "02T12:00", 1),
        ("03T02:00", "03T09:00", 1),
    ],
)
async def test_a_day_that_an_outage_took_breaks_no_streak(table, down, up, expected):
    await table.play(f"{WIN}at 2026-01-{down}:00Z")
    await table.restart(f"at 2026-01-{up}:00Z")
    await table.play(f"at 2026-01-{max(up, '03T12:00')}:00Z\n{WIN}")
    assert await streak(table) == expected


async def test_a_day_missed_after_an_outage_does_break_it(table):
    await table.play(WIN)
    await table.restart("at 2026-01-03T01:00:00Z")
    assert await streak(table) == 1
    await table.play("at 2026-01-04T01:00:00Z")
    assert await streak(table) == 0


async def test_a_week_that_an_outage_took_breaks_no_streak_with_the_post_off(table):
    await play_hands(table, "bob", 1)
    await table.restart("at 2026-01-15T00:00:00Z")
    await play_hands(table, "bob", 1)
    assert await streak(table, "weekly", "bob") == 2


@pytest.mark.parametrize("ahead", [YEAR, YEAR + 6 * DAY, 40 * DAY])
async def test_the_schedule_recovers_from_one_start_with_the_clock_far_ahead(table, ahead):
    await table.play("ann: /woker weekly on\nann: /parlor night on")
    await play_hands(table, "bob", 1)
    await start_once_ahead(table, ahead)
    assert "Game night" in (await table.play("at 2026-01-02T19:00:00Z")).channel
    assert not posts(await table.play("at 2026-01-07T08:59:59Z"))
    assert len(posts(await table.play("wait 1"))) == 1
    assert "week of 7 Jan" in await play_hands(table, "bob")
    assert await streak(table, "weekly", "bob") == 2
    assert len(posts(await table.play("at 2026-01-14T09:00:00Z"))) == 1


@pytest.mark.parametrize("meanwhile", ["", "bob: /wrummy today"])
async def test_a_clock_a_year_ahead_neither_breaks_a_daily_streak_nor_saves_one(table, meanwhile):
    await table.play(WIN)
    await start_once_ahead(table, YEAR, meanwhile)
    await table.play(WIN)
    assert await streak(table) == 1
    assert "2 Jan" in (await table.play(f"wait {DAY}\n{WIN}")).to("ann")
    assert await streak(table) == 2
    await table.wait(2 * DAY)
    assert await streak(table) == 0


async def test_queued_words_are_not_spent_on_a_week_that_ends_before_it_is_posted(table):
    await table.play("ann: /woker weekly on")
    await play_hands(table, "bob", 1)
    await table.play(SET_WORDS)
    await table.restart("at 2026-01-14T08:00:00Z")
    assert "planet" in words_in(posts(await table.play(f"wait {HOUR}"))[0])
