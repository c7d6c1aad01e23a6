from datetime import UTC, datetime

import pytest

from bot.support.when import When, read_day, read_time, read_when, read_zone, zone_of
from games.common import Refusal


@pytest.mark.parametrize(
    ("typed", "hour", "minute"),
    [
        ("9", 9, 0),
        ("9am", 9, 0),
        ("9 A.M.", 9, 0),
        ("9:30", 9, 30),
        ("09:30:00", 9, 30),
        ("17.00", 17, 0),
        ("5pm", 17, 0),
        ("5:45 PM", 17, 45),
        ("930", 9, 30),
        ("1730", 17, 30),
        ("17h30", 17, 30),
        ("9h", 9, 0),
        ("12am", 0, 0),
        ("12pm", 12, 0),
        ("00:00", 0, 0),
        ("Noon", 12, 0),
        ("midnight", 0, 0),
        ("9 o’clock", 9, 0),
        ("17:00pm", 17, 0),
        ("9\u202fam", 9, 0),
    ],
)
def test_times(typed, hour, minute):
    assert divmod(read_time(typed), 60) == (hour, minute)


@pytest.mark.parametrize("typed", ["24:00", "9:60", "13am", "0pm", "9:5", "soon", "", "9.5", "-9"])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(Refusal, match="is not a time of day"):
        read_time(typed)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("london", "Europe/London"),
        ("New York", "America/New_York"),
        ("america/new_york", "America/New_York"),
        ("“new-york”", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("EST", "America/New_York"),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("US/Eastern", "US/Eastern"),
        ("gmt", "UTC"),
        ("Etc/GMT+5", "Etc/GMT+5"),
        ("UTC+2", "UTC+2"),
        ("GMT − 5", "UTC-5"),
        ("+05:30", "UTC+5:30"),
        ("utc+0545", "UTC+5:45"),
        ("UTC-0", "UTC"),
        ("india", "Asia/Kolkata"),
        ("sydney", "Australia/Sydney"),
    ],
)
def test_zones(typed, zone):
    assert read_zone(typed) == zone
    assert read_zone(zone) == zone


@pytest.mark.parametrize(("zone", "hours"), [("UTC+2", 2), ("UTC-3:30", -3.5), ("UTC", 0), ("Asia/Tokyo", 9)])
def test_an_offset_counts_east_of_greenwich(zone, hours):
    assert (
        datetime(2026, 1, 1, tzinfo=UTC).astimezone(zone_of(zone)).utcoffset().total_seconds() == hours * 3600
    )


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("londn", "Did you mean Europe/London?"),
        ("the moon", "such as London, New York or UTC+2"),
        ("UTC+15", "from UTC-12 to UTC+14"),
        ("IST", "India, Ireland or Israel"),
        ("localtime", "I do not know the time zone"),
    ],
)
def test_what_is_no_zone_is_refused(typed, reason):
    with pytest.raises(Refusal) as refusal:
        read_zone(typed)
    assert reason in str(refusal.value)


def test_days():
    assert [read_day(day) for day in ("Mon", "tues", "weds", "thurs.", "Fridays", "SUNDAY")] == [
        0,
        1,
        2,
        3,
        4,
        6,
    ]
    with pytest.raises(Refusal, match="not a day of the week"):
        read_day("someday")


@pytest.mark.parametrize(
    ("typed", "when"),
    [
        ("every Friday at 7:30 pm, New York", When(4, 19 * 60 + 30, "America/New_York")),
        ("UTC + 2 9am", When(None, 9 * 60, "UTC+2")),
        ("9 amsterdam", When(None, 9 * 60, "Europe/Amsterdam")),
        ("9:30 +5:30", When(None, 9 * 60 + 30, "UTC+5:30")),
        ("midnight monday", When(0, 0, None)),
    ],
)
def test_all_together(typed, when):
    assert read_when(typed) == when
