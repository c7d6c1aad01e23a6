"""Mends the timers that were set while the machine's clock was far ahead."""

from dataclasses import dataclass

from sqlalchemy import update

from bot.core.job import Job, ScheduledJob
from bot.storage.schema import scheduled_jobs

_SLACK_SECONDS = 2 * 3600  # The change to winter time makes a day or a week an hour longer.


@dataclass(frozen=True)
class Recurring:
    """A scheduled job that is safe to run early, and that then sets its own timer again."""

    run: ScheduledJob
    longest_wait: float  # A timer that is further off than this may be wrong.

    async def __call__(self, job: Job, subject: str) -> None:
        await self.run(job, subject)


async def check(job: Job) -> None:
    """Makes every recurring job due now whose timer is too far off."""
    c = scheduled_jobs.c
    for name, recurring in job.services.scheduled_jobs.items():
        if isinstance(recurring, Recurring):
            too_far = c.due > job.now + recurring.longest_wait + _SLACK_SECONDS
            wrong = update(scheduled_jobs).where(c.platform == job.capabilities.name, c.name == name, too_far)
            if (await job.connection.execute(wrong.values(due=job.now))).rowcount:
                job.dues.append(job.now)
