"""Word of what happens to an edition, for the layers above, such as seasons.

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

CLOSED = "edition-closed"  # Its places are stored. It comes again if a late attempt changes them.

type Listener = Callable[[Job, Contest[Any], Edition], Awaitable[None]]


def listening(listener: Listener) -> ScheduledJob:
    return partial(_deliver, listener)


async def send(job: Job, event: str, edition: Edition) -> None:
    if event in job.services.scheduled_jobs:
        await job.schedule(event, f"{edition.server} {edition.contest} {edition.number}", job.now)


async def _deliver(listener: Listener, job: Job, subject: str) -> None:
    server, name, number = subject.rsplit(" ", 2)
    contest = contests_of(job.services).get(name)
    edition = await editions.get(job.connection, server, name, int(number))
    if contest and edition:
        await listener(job, contest, edition)
