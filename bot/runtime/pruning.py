"""The daily chore that forgets what no event or button can need any more."""

from bot.core.job import Job, ScheduledJob
from bot.core.open_table import KEPT_SECONDS
from bot.storage import outbox, seen, standings

DAY = 24 * 3600
_PRUNE = "prune"


async def prune(job: Job, _subject: str = "") -> None:
    await seen.prune(job.connection, job.now - KEPT_SECONDS)
    await outbox.prune(job.connection, job.now - KEPT_SECONDS)
    await standings.prune(job.connection, job.now)
    await job.schedule(_PRUNE, "", job.now + DAY)


SCHEDULED_JOBS: dict[str, ScheduledJob] = {_PRUNE: prune}
