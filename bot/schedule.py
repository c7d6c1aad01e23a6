"""Each week at a local time: when a booking falls due, how people change it, and when to give it up.

A day here is a date's ordinal, on the calendar of the booking's own zone.
"""

import re
from collections.abc import Sequence
from datetime import date, datetime, time

from msgspec.structs import asdict, replace

from bot import settings
from bot.commands import Option
from bot.courier import Post
from bot.screen import Screen
from bot.storage import bookings
from bot.storage.bookings import Booking
from bot.turn import Turn
from bot.when import DAYS, When, read_day, read_time, read_when, read_zone, zone_of
from bot.work import Work
from games.common import Refusal

WEEK = 7
DAY_SECONDS = 24 * 3600
MOST_FAILURES = 3

# Text takes the rest of a typed line, so `new york` and `9 am` need no quotes: see `typed_options`.
SWITCH = Option("switch", "Turn it on in this channel, or off.", "choice", ("on", "off"))
TIMEZONE = Option("timezone", "A city or an offset, such as London or UTC+2. By default, yours.", "text")
_SYNONYMS = {"tz": "timezone", "zone": "timezone", "time zone": "timezone", "at": "time"}
_ONLY_LOOKING = ("status", "show", "help", "standings", "leaderboard", "play", "challenge")
_SWITCHES = {"on": "on", "start": "on", "enable": "on", "off": "off", "stop": "off", "disable": "off"}
_SWITCH_AT_END = re.compile(rf"(?:^|\s)({'|'.join(_SWITCHES)})[\s.]*$", re.IGNORECASE)


def today(booking: Booking, now: float) -> int:
    return datetime.fromtimestamp(now, zone_of(booking.zone)).toordinal()


def moment(booking: Booking, day: int) -> float:
    """Its time on that day: an hour on if the clocks skip it, and the first time if they repeat it."""
    local = time(*divmod(booking.minute, 60))
    return datetime.combine(date.fromordinal(day), local, zone_of(booking.zone)).timestamp()


def latest_day(booking: Booking, now: float) -> int:
    """The last day on which its time came."""
    day = today(booking, now)
    day -= (date.fromordinal(day).weekday() - booking.weekday) % WEEK
    return day if moment(booking, day) <= now else day - WEEK


def next_moment(booking: Booking, now: float) -> float:
    return moment(booking, latest_day(booking, now) + WEEK)


def described(booking: Booking) -> str:
    hour, minute = divmod(booking.minute, 60)
    return f"each {DAYS[booking.weekday]} at {hour:02}:{minute:02} ({booking.zone})"


async def booking_of(work: Work, server: str, name: str, usual: When, zone: str | None = None) -> Booking:
    """If the server has none, one that is off, at the usual time in `zone` or else its own."""
    if booking := await bookings.get(work.connection, server, name):
        return booking
    try:
        zone = zone and read_zone(zone)
    except Refusal:  # A platform may know of a newer zone than this machine does.
        zone = None
    return Booking(
        server,
        name,
        usual.weekday or 0,
        usual.minute or 0,
        zone or await settings.timezone(work, server) or "UTC",
    )


def typed_options(turn: Turn, names: Sequence[str]) -> dict[str, str]:
    """The switch and these text options, each apart, though the first that is typed swallows the others."""
    labels = re.compile(rf"(?<!\S)-*({'|'.join((*_SYNONYMS, *names))})\s*[:=]", re.IGNORECASE)
    found = {SWITCH.name: turn.text(SWITCH.name)}
    for name in names:
        parts = labels.split(turn.text(name))
        for label, text in zip((name, *parts[1::2]), parts[::2], strict=True):
            label = _SYNONYMS.get(label.lower(), label.lower())
            if label != "words" and (switch := _SWITCH_AT_END.search(text)):
                found[SWITCH.name], text = _SWITCHES[switch[1].lower()], text[: switch.start()]
            found[label] = f"{found.get(label, '')} {text}".strip()
    return {name: text for name, text in found.items() if text and text.lower() not in _ONLY_LOOKING}


def retimed(booking: Booking, typed: dict[str, str]) -> Booking:
    """With the day, time and zone that were typed. Each may hold the others, as in `day:fri 7pm`."""
    for name in ("timezone", "day", "time"):
        if text := typed.get(name):
            given = asdict(_read(name, text))
            booking = replace(
                booking, **{field: value for field, value in given.items() if value is not None}
            )
    return booking


def _read(name: str, text: str) -> When:
    if name == "timezone" and text.isdigit():
        raise Refusal(f"Is {text[:4]} a time or a zone? Write it as in time:9am or timezone:UTC+2.")
    try:
        return read_when(text)
    except Refusal:
        # Unless it starts well, the option's own refusal names the cause better.
        if own := {"day": read_day, "time": read_time}.get(name):
            own(text.split()[0])
        raise


async def turn_on(turn: Turn, booking: Booking) -> Booking:
    """In the channel that they typed in. Saves it."""
    request, connection = turn.request, turn.work.connection
    if request.channel is None:
        raise Refusal("Type that in the channel where you want it.")
    if request.obstacle:
        raise Refusal(request.obstacle)
    if booking.channel is None:
        booking = replace(booking, since=turn.work.now)
        await bookings.set_booker(connection, booking, turn.person.id)
    booking = replace(booking, channel=request.channel, failures=0)
    await bookings.save(connection, booking)
    return booking


def post(work: Work, server: str, channel: str, screen: Screen, if_shut: str) -> None:
    """If the channel does not take it, the chore `if_shut` is run with a report for `failure_in`."""
    work.post(Post(channel, screen, if_shut=(if_shut, f"{server} {channel}")))


async def failure_in(work: Work, report: str, name: str, seconds_apart: float) -> tuple[Booking, str] | None:
    """The booking, turned off if too many posts running have failed, and why. None if it has moved since."""
    where, _, reason = report.partition("\n")
    server, channel = where.split()
    booking = await bookings.get(work.connection, server, name)
    if booking is None or booking.channel != channel:
        return None
    failures = booking.failures + 1 if work.now - booking.failed_at < 1.5 * seconds_apart else 1
    booking = replace(
        booking, failures=failures, failed_at=work.now, channel=channel if failures < MOST_FAILURES else None
    )
    await bookings.save(work.connection, booking)
    return booking, reason


async def tell_booker(work: Work, booking: Booking, screen: Screen) -> None:
    if person := await bookings.booker(work.connection, booking):
        work.post(Post(person, screen, patient=True))
