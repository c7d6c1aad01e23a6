"""Days, times and time zones, as people type them."""

import re
from datetime import timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from games.common import Refusal
from games.words.typed import plain

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_QUOTED = 32
_NAMED_TIMES = {"noon": 12 * 60, "midday": 12 * 60, "midnight": 0}
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2})(?::00)?|h)?\s*(?:o'?clock\s*)?(?:(?P<half>[ap])\.?m?\.?)?"
)
_TIME_IN_TEXT = re.compile(rf"(?<![^\s,])(?:{_TIME.pattern}|{'|'.join(_NAMED_TIMES)})(?![^\s,])")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?::?([0-5][0-9]))?")
_FILLERS = ("at", "in", "on", "every", "each")
_ZONE_EXAMPLES = "Give a big city or an offset, such as London, New York or UTC+2."
# Names that the zone database lacks, or keeps for a clock that never changes.
_ALIASES = {
    "UTC": "utc, gmt, z, zulu",
    "America/New_York": "eastern, est, edt, et, nyc, ny, boston, washington, dc, miami, atlanta",
    "America/Chicago": "central, cst, cdt, ct, austin, dallas, houston",
    "America/Denver": "mountain, mst, mdt, mt",
    "America/Los_Angeles": "pacific, pst, pdt, pt, la, sf, san francisco, seattle, california",
    "Europe/London": "uk, bst, britain, england, scotland, edinburgh, manchester",
    "Europe/Dublin": "ireland",
    "Europe/Paris": "cet, cest, central european, france",
    "Europe/Berlin": "germany, munich, hamburg, frankfurt",
    "Europe/Athens": "eet, eest, eastern european",
    "Asia/Kolkata": "india, delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Shanghai": "china, beijing",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "new zealand, wellington, nzst, nzdt",
}


class UnknownZone(Refusal):
    def __init__(self, typed: str, suggestion: str | None) -> None:
        hint = f"Did you mean {suggestion}?" if suggestion else _ZONE_EXAMPLES
        super().__init__(f"I do not know the time zone “{typed}”. {hint}")
        self.typed, self.suggestion = typed, suggestion


class When(Struct, frozen=True):
    """A day, a time and a zone, as far as someone gave them."""

    weekday: int | None = None  # Monday is 0.
    minute: int | None = None  # Of the day.
    zone: str | None = None


def read_when(text: str) -> When:
    """A day, a time and a zone, in any order and each optional: `fridays at 7:30 pm, new york`."""
    text = re.sub(r"\s*([+-])\s*(?=[0-9])", r"\1", _typed(text))
    text = re.sub(r"(?<=[0-9m])(?=[+-][0-9])", " ", text)
    time = _TIME_IN_TEXT.search(text)
    rest = (text[: time.start()] + text[time.end() :] if time else text).replace(",", " ").split()
    day = next((word for word in rest if _weekday(word) is not None), "")
    zone = " ".join(word for word in rest if word != day and word not in _FILLERS)
    if zone[:1].isdigit():
        raise _not_a_time(zone)
    return When(_weekday(day), read_time(time[0]) if time else None, read_zone(zone) if zone else None)


def read_day(text: str) -> int:
    weekday = _weekday(_typed(text))
    if weekday is None:
        raise Refusal(f"“{text.strip()[:_QUOTED]}” is not a day of the week. Give one such as Friday.")
    return weekday


def read_time(text: str) -> int:
    """The minute of the day. Without am or pm, the clock has 24 hours."""
    typed = _typed(text).rstrip(".")
    if typed in _NAMED_TIMES:
        return _NAMED_TIMES[typed]
    found = _TIME.fullmatch(typed)
    if not found:
        raise _not_a_time(text)
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    if hour > 23 or minute > 59 or (half == "a" and hour > 12) or (half == "p" and hour == 0):
        raise _not_a_time(text)
    return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + minute


def read_zone(text: str) -> str:
    """The zone's name, for `zone_of`."""
    typed = _typed(text).rstrip(".")
    if offset := _OFFSET.fullmatch(typed.replace(" ", "")):
        sign, hours, minutes = offset[1], int(offset[2]), int(offset[3] or 0)
        if hours * 60 + minutes > (14 if sign == "+" else 12) * 60:
            raise Refusal("No time zone has that offset: they run from UTC-12 to UTC+14.")
        return f"UTC{sign}{hours}{f':{minutes:02}' if minutes else ''}" if hours or minutes else "UTC"
    key, zones = re.sub(r"( standard| daylight)? time$", "", _key(typed)), _zones()
    if key in zones:
        return zones[key]
    if key == "ist":
        raise Refusal("IST could be India, Ireland or Israel. Give the country.")
    close = get_close_matches(key[:_QUOTED], zones, n=1, cutoff=0.75)
    raise UnknownZone(text.strip()[:_QUOTED], zones[close[0]] if close else None)


def zone_of(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name.lower()):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    return ZoneInfo(name)


def _typed(text: str) -> str:
    return " ".join(plain(text).replace("−", "-").replace("–", "-").split()).strip('"“”`,')


def _weekday(word: str) -> int | None:
    start = word.rstrip(".").removesuffix("s")
    return next((n for n, day in enumerate(DAYS) if len(start) > 2 and day.lower().startswith(start)), None)


def _not_a_time(text: str) -> Refusal:
    return Refusal(f"“{text.strip()[:_QUOTED]}” is not a time of day. Give one such as 9am, 9:30 or 17:00.")


def _key(name: str) -> str:
    return re.sub(r"[_ -]+", " ", name.lower()) if not name[-1:].isdigit() else name.lower()


@cache
def _zones() -> dict[str, str]:
    """Each zone's name, found by that name, by its city, or by what people call it."""
    # Every real name starts with a capital. Some machines also list stray files, such as "localtime".
    names = sorted((name for name in available_timezones() - {"Factory"} if name[0].isupper()), reverse=True)
    cities = {_key(name.rpartition("/")[2]): name for name in names}
    aliases = {alias: name for name, known in _ALIASES.items() for alias in known.split(", ")}
    return cities | {_key(name): name for name in names} | aliases
