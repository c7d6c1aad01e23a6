"""Word of what happens to an edition, for the layers above, such as seasons and reminders.

Each event is the name of a scheduled job, so whoever listens runs in a transaction of their own, and hears of
it even after a restart. To listen, list `listening(handler)` under that name among the scheduled jobs.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.contests import editions
from bot.contests.contest import Contest, contests_of
from bot.contests.editions import Edition
from bot.core.job import Job, ScheduledJob

CLOSING = "edition-closing"  # It is still open, and closes within `Contest.warning_seconds`.
CLOSED = "edition-closed"  # Its places are stored. It comes again if a late attempt changes them.
INVITED = "duel-invited"  # A duel has been opened, and waits for the person whom it names.

type Listener = Callable[[Job, Contest[Any], Edition], Awaitable[None]]


def listening(listener: Listener) -> ScheduledJob:
    return partial(_deliver, listener)


async def send(job: Job, event: str, edition: Edition, at: float | None = None) -> None:
    if event in job.services.scheduled_jobs:
        subject = f"{edition.server} {edition.contest} {edition.number} {event}"
        await job.schedule(event, subject, job.now if at is None else at)


async def warn_of_close(job: Job, contest: Contest[Any], edition: Edition) -> None:
    """Has CLOSING sent when its time comes, unless that has passed."""
    if (at := edition.closes_at - contest.warning_seconds) > job.now:
        await send(job, CLOSING, edition, at)


async def _deliver(listener: Listener, job: Job, subject: str) -> None:
    server, name, number, event = subject.rsplit(" ", 3)
    contest = contests_of(job.services).get(name)
    edition = await editions.get(job.connection, server, name, int(number))
    if contest and edition and (event == CLOSED or edition.is_open(job.now)):
        await listener(job, contest, edition)
