"""How often a contest has a new edition. A day here is a date's ordinal."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from bot.core.job import Job
from bot.core.settings import settings_of
from bot.scheduling import schedule
from bot.scheduling.bookings import Booking
from bot.support.calendar import DAY_SECONDS
from bot.support.when import When


class Daily:
    """From midnight to midnight in the server's zone."""

    days, seconds, unit = 1, DAY_SECONDS, "day"

    async def first_day(self, job: Job, server: str) -> int:
        """The day on which the period under way began."""
        return (await settings_of(job, server)).calendar.today(job.now).toordinal()

    async def end_of(self, job: Job, server: str, first_day: int) -> float:
        return (await settings_of(job, server)).calendar.end_of(date.fromordinal(first_day))


@dataclass(frozen=True)
class Weekly:
    """From one time of a server's booking to the next, whether or not the booking is turned on."""

    name: str  # The booking's.
    usual: When  # Until the server chooses a time.
    days: ClassVar[int] = schedule.WEEK
    seconds: ClassVar[int] = schedule.WEEK * DAY_SECONDS
    unit: ClassVar[str] = "week"

    async def booking(self, job: Job, server: str, zone: str | None = None) -> Booking:
        return await schedule.booking_of(job, server, self.name, self.usual, zone)

    async def first_day(self, job: Job, server: str) -> int:
        return schedule.latest_day(await self.booking(job, server), job.now)

    async def end_of(self, job: Job, server: str, first_day: int) -> float:
        return schedule.moment(await self.booking(job, server), first_day + self.days)


Period = Daily | Weekly
