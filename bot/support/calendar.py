"""Which day it is in a server. Its weeks and months follow from that date.

A day turns at midnight in the server's zone. When the zone changes, the day under way is *held*: it keeps its
date and its end, and the new zone rules from the day after. So the date never goes back, and no day repeats.
"""

from datetime import date, datetime, time, timedelta

from msgspec import Struct

from bot.support.when import zone_of

DAY_SECONDS = 24 * 3600
_ONE_DAY = timedelta(days=1)


class HeldDay(Struct, frozen=True):
    """The day that was under way when the zone last changed."""

    day: date
    ends_at: float
    since: float  # When the zone changed.


class Calendar(Struct, frozen=True):
    zone: str = "UTC"
    held: HeldDay | None = None

    def today(self, now: float) -> date:
        local = datetime.fromtimestamp(now, zone_of(self.zone)).date()
        # A change that is still days ahead was made while the machine's clock was wrong.
        if self.held is None or now < self.held.since - DAY_SECONDS:
            return local
        return self.held.day if now < self.held.ends_at else max(local, self.held.day + _ONE_DAY)

    def end_of(self, day: date) -> float:
        if self.held and day == self.held.day:
            return self.held.ends_at
        return datetime.combine(day + _ONE_DAY, time(), zone_of(self.zone)).timestamp()

    def moved_to(self, zone: str, now: float) -> Calendar:
        """The calendar in which today ends as it would have, and later days turn in `zone`."""
        today = self.today(now)
        return Calendar(zone, HeldDay(today, self.end_of(today), now))
