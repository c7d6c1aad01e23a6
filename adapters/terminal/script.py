"""Scripts: several people played through the real core, on a clock that moves only when told to."""

import re
from datetime import UTC, datetime

from adapters.for_platforms import Person, Refusal
from adapters.terminal.room import Room

LONGEST_WAIT = 10 * 366 * 24 * 3600

_ACT = re.compile(
    r"([^:]*?[^:\s])(?:\s++(dm|press|form|pick|edit|delete))?\s*+:(.*)", re.IGNORECASE | re.DOTALL
)
_CLOCK = re.compile(r"(?:(wait)\s++([^:]*)|(at)\s++(\d{4}.*|[^:]*))", re.IGNORECASE)
_SPAN = re.compile(r"([0-9.]+) *(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|)")
_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_FORMS = "ann: /wow start, ann dm: words, ann press: Done, wait 60, or at 2027-01-06T15:00:00Z"


def is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def moment(line: str, now: float) -> float | None:
    """Where a `wait` or `at` line takes the clock. None for any other line."""
    found = _CLOCK.fullmatch(line.strip())
    if found is None:
        return None
    try:
        if found[1]:
            span = _SPAN.fullmatch(found[2].lower())
            seconds = float(span[1]) * _UNITS[span[2][:1]] if span else -1
            if not 0 <= seconds <= LONGEST_WAIT:
                raise ValueError(seconds)
            return now + seconds
        at = datetime.fromisoformat(found[4].upper())
        if not 1971 <= at.year <= 9000:
            raise ValueError(at)
        return at.replace(tzinfo=at.tzinfo or UTC).timestamp()
    except ValueError:
        wanted = "a number of seconds, up to ten years" if found[1] else "a time such as 2027-01-06T15:00:00Z"
        raise Refusal(f"{(found[1] or found[3]).lower()} takes {wanted}.") from None


def is_act(line: str) -> bool:
    """Whether a line typed at the live table is another person's, in a script's form."""
    found = _ACT.fullmatch(line.strip())
    return found is not None and line[0] not in "/!" and bool(found[2] or found[3].lstrip().startswith("/"))


def speaker(room: Room, line: str) -> Person:
    return room.person(_parts(line)[0])


async def act(room: Room, line: str) -> None:
    person, (_, how, text) = speaker(room, line), _parts(line)
    try:
        match how:
            case "dm":
                await room.dm(person, text.replace("\\n", "\n"))
            case "edit" | "delete":
                await room.change_dm(person, text.replace("\\n", "\n") if how == "edit" else None)
            case "press":
                await room.press(person, text)
            case "form":
                await room.fill_in(person, text)
            case "pick":
                await room.pick(person, text)
            case _ if text.startswith("/"):  # Anything else is chat, and the bot does not read channels.
                await room.command(person, text)
    except Refusal as refusal:
        room.notify(person, str(refusal))


def _parts(line: str) -> tuple[str, str, str]:
    """Splits a line such as `ann dm: cat` into the name, the way of speaking and the text."""
    found = _ACT.fullmatch(line.strip())
    if found is None or found[1].startswith("/"):
        raise Refusal(f"I cannot read that. Lines look like {_FORMS}.")
    return found[1], (found[2] or "").lower(), found[3].strip()
