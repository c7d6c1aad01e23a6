"""Changing a weekly booking, from options as people type them."""

import re
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from bot.commands.declaration import Option
from bot.core.invocation import Invocation
from bot.scheduling import bookings
from bot.scheduling.bookings import Booking
from bot.support.when import When, read_day, read_time, read_when
from games.common import Refusal

# Text takes the rest of a typed line, so `new york` and `9 am` need no quotes: see `typed_options`.
SWITCH = Option("switch", "Turn it on in this channel, or off.", "choice", ("on", "off"))
TIMEZONE = Option("timezone", "A city or an offset, such as London or UTC+2. By default, yours.", "text")
_SYNONYMS = {"number": "which", "tz": "timezone", "zone": "timezone", "time zone": "timezone", "at": "time"}
_ONLY_LOOKING = ("status", "show", "help", "standings", "leaderboard", "play", "challenge")
_SWITCHES = {"on": "on", "start": "on", "enable": "on", "off": "off", "stop": "off", "disable": "off"}
_SWITCH_AT_END = re.compile(rf"(?:^|\s)({'|'.join(_SWITCHES)})[\s.]*$", re.IGNORECASE)


def typed_options(invocation: Invocation, names: Sequence[str]) -> dict[str, str]:
    """The switch and these text options, by name.

    In a typed line, the first text option takes the rest of the line. This finds the others inside it.
    """
    labels = re.compile(rf"(?<!\S)-*({'|'.join((*_SYNONYMS, *names))})\s*[:=]", re.IGNORECASE)
    found = {SWITCH.name: invocation.text(SWITCH.name)}
    for name in names:
        parts = labels.split(invocation.text(name))
        for label, text in zip((name, *parts[1::2]), parts[::2], strict=True):
            label = _SYNONYMS.get(label.lower(), label.lower())
            if label not in ("words", "queue") and (switch := _SWITCH_AT_END.search(text)):
                found[SWITCH.name], text = _SWITCHES[switch[1].lower()], text[: switch.start()]
            found[label] = f"{found.get(label, '')} {text}".strip()
    return {name: text for name, text in found.items() if text and text.lower() not in _ONLY_LOOKING}


def retimed(booking: Booking, typed: dict[str, str]) -> Booking:
    """With the day, time and zone that were typed. One may hold the others, as in `day:fri 7pm`."""
    for name in ("timezone", "day", "time"):
        if text := typed.get(name):
            given = {field: value for field, value in asdict(_read(name, text)).items() if value is not None}
            booking = replace(booking, chosen=True, own_zone=booking.own_zone or "zone" in given, **given)
    return booking


def _read(name: str, text: str) -> When:
    if name == "timezone" and text.isdigit():
        raise Refusal(f"Is {text[:4]} a time or a zone? Write it as in time:9am or timezone:UTC+2.")
    try:
        return read_when(text)
    except Refusal:
        # If the first word is not a day or a time, saying so names the cause better.
        if own := {"day": read_day, "time": read_time}.get(name):
            own(text.split()[0])
        raise


async def turn_on(invocation: Invocation, booking: Booking) -> Booking:
    """Turns the booking on in the channel that the command came from, and saves it."""
    request, connection = invocation.request, invocation.job.connection
    if request.channel is None:
        raise Refusal("Type that in the channel where you want it.")
    if request.obstacle:
        raise Refusal(request.obstacle)
    if booking.channel is None:
        await bookings.set_booker(connection, booking.server, booking.name, invocation.person.id)
    booking = replace(booking, channel=request.channel, parent_channel=request.parent_channel, failures=0)
    await bookings.save(connection, booking)
    return booking
