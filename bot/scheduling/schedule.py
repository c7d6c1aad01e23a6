"""Each week at a local time: when a booking falls due, and when to give it up.

A day here is a date's ordinal, on the calendar of the booking's own zone.
"""

from contextlib import suppress
from datetime import date, datetime, time

from msgspec.structs import replace

from bot.chat.platform import Post
from bot.chat.screen import Screen, Span, notice
from bot.core.job import Job
from bot.core.settings import settings_of
from bot.scheduling import bookings
from bot.scheduling.bookings import Booking
from bot.support.when import DAYS, When, read_zone, zone_of
from games.common import Refusal

WEEK = 7
MOST_FAILURES = 3
_LATEST_SECONDS = 3600


def today(booking: Booking, now: float) -> int:
    return datetime.fromtimestamp(now, zone_of(booking.zone)).toordinal()


def moment(booking: Booking, day: int) -> float:
    """The booking's time on that day: an hour on if the clocks skip it, and the first if they repeat it."""
    local = time(*divmod(booking.minute, 60))
    return datetime.combine(date.fromordinal(day), local, zone_of(booking.zone)).timestamp()


def latest_day(booking: Booking, now: float) -> int:
    """The last day on which the booking's time came."""
    day = today(booking, now)
    day -= (date.fromordinal(day).weekday() - booking.weekday) % WEEK
    return day if moment(booking, day) <= now else day - WEEK


def next_moment(booking: Booking, now: float) -> float:
    return moment(booking, latest_day(booking, now) + WEEK)


def is_stale(job: Job, due: float) -> bool:
    """Whether a post that belongs to that moment is too late to make.

    After a long outage nobody is waiting for it, and after a restore it may have been made already.
    """
    return job.now - due > _LATEST_SECONDS


def described(booking: Booking) -> str:
    hour, minute = divmod(booking.minute, 60)
    return f"each {DAYS[booking.weekday]} at {hour:02}:{minute:02} ({booking.zone})"


async def booking_of(job: Job, server: str, name: str, usual: When, zone: str | None = None) -> Booking:
    """The server's booking. If it has none, an unsaved one that is off, at the usual time in `zone`."""
    booking = await bookings.get(job.connection, server, name)
    if booking is None:
        booking = Booking(server, name, usual.weekday or 0, usual.minute or 0, "")
        if zone:
            with suppress(Refusal):  # A platform may know of a newer zone than this machine does.
                booking = replace(booking, zone=read_zone(zone), own_zone=True)
    if booking.own_zone:
        return booking
    return replace(booking, zone=(await settings_of(job, server)).calendar.zone)


def post(
    job: Job, server: str, channel: str, screen: Screen, if_undeliverable: str, *, silent: bool = False
) -> None:
    """If the post is refused, the scheduled job `if_undeliverable` runs with a report for `failure_in`."""
    job.post(Post(channel, screen, if_undeliverable=(if_undeliverable, f"{server} {channel}"), silent=silent))


async def failure_in(job: Job, report: str, name: str, seconds_apart: float) -> tuple[Booking, str] | None:
    """Counts a refused post, and turns the booking off if too many running have been refused.

    Gives the booking and the reason, or None if the booking has moved to another channel since.
    """
    where, _, reason = report.partition("\n")
    server, channel = where.split()
    booking = await bookings.get(job.connection, server, name)
    if booking is None or booking.channel != channel:
        return None
    failures = booking.failures + 1 if job.now - booking.failed_at < 1.5 * seconds_apart else 1
    booking = replace(
        booking, failures=failures, failed_at=job.now, channel=channel if failures < MOST_FAILURES else None
    )
    await bookings.save(job.connection, booking)
    return booking, reason


async def tell_of_failure(job: Job, booking: Booking, problem: str, turn_on: Span) -> None:
    """For a refused post that is tried again each day: tells its booker of the first and the last refusal.

    `turn_on` is the command that turns the post on.
    """
    if booking.channel is None:
        advice = "The post is off now. To have it back, type "
    elif booking.failures == 1:
        advice = "I will try again tomorrow, or as soon as you type "
    else:
        return
    await tell_booker(job, booking, notice(f"{problem} ", advice, turn_on, "."))


async def tell_booker(job: Job, booking: Booking, screen: Screen) -> None:
    if person := await bookings.booker(job.connection, booking.server, booking.name):
        job.post(Post(person, screen, low_priority=True))
