from datetime import UTC, date, datetime

from hypothesis import given
from hypothesis import strategies as st

from bot.support.calendar import Calendar

START = datetime(2026, 3, 1, tzinfo=UTC).timestamp()
ZONES = st.sampled_from(["UTC", "UTC+14", "UTC-12", "America/Los_Angeles", "Asia/Kolkata"])


def test_the_day_turns_at_local_midnight():
    calendar = Calendar("America/Los_Angeles")
    assert calendar.today(START + 300) == date(2026, 2, 28)
    assert calendar.end_of(date(2026, 2, 28)) == START + 8 * 3600


@given(st.lists(st.tuples(st.integers(0, 40 * 3600), ZONES), max_size=8))
def test_no_change_of_zone_moves_todays_end_or_brings_a_day_back(changes):
    calendar, now = Calendar(), START
    for wait, zone in changes:
        before = calendar.today(now)
        now += wait
        today, moved = calendar.today(now), calendar.moved_to(zone, now)
        assert before <= today == moved.today(now)
        assert now < calendar.end_of(today) == moved.end_of(today)
        assert moved.today(moved.end_of(today)) > today
        calendar = moved


def test_a_change_made_by_a_clock_a_year_ahead_holds_no_day():
    assert Calendar().moved_to("UTC+1", START + 365 * 86400).today(START) == date(2026, 3, 1)
