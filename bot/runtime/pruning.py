"""Forgets what no event or button can need any more, at each start and then daily.

It also guards against a wrong clock, by comparing the time with that of its last run. After a leap forward,
which may be a long outage or a mistake, it forgets two days' worth for each day that passes, however often
the bot is started. After a leap back, it moves the timers that were set on the wrong clock.
"""

import logging
from contextlib import suppress

from bot.core.job import Job, ScheduledJob
from bot.core.open_table import KEPT_SECONDS
from bot.features.moderation import retention
from bot.scheduling import clock_check
from bot.storage import outbox, scheduled_jobs, seen
from bot.storage.people import moderator_log
from bot.storage.rankings import standings
from bot.storage.table_model import Table
from bot.storage.tables import UnreadableTable

log = logging.getLogger(__name__)

DAY = 24 * 3600
WRONG_CLOCK_SECONDS = 60  # A clock that goes back by less is only being adjusted.
_PRUNE = "prune"
_LEAST_LEFT_SECONDS = 60  # Of a window whose deadline is moved.


async def prune(job: Job, _subject: str = "") -> None:
    connection, platform = job.connection, job.capabilities.name
    ran, trusted_until = f"pruned {platform}", f"trusted {platform}"
    marks = await seen.marked(connection, [ran, trusted_until])
    last_run = marks.get(ran, job.now)
    latest = max(last_run, await job.tables.last_touched() or 0)
    if latest > job.now + WRONG_CLOCK_SECONDS:
        await _rewind(job, latest - job.now, last_run)
    passed = min(max(job.now - last_run, 0), DAY)
    trusted = min(job.now, marks.get(trusted_until, last_run) + 2 * passed)
    await seen.prune(connection, trusted - KEPT_SECONDS)
    await outbox.prune(connection, trusted - KEPT_SECONDS)
    await standings.prune(connection, trusted)
    await moderator_log.prune(connection, trusted)
    await retention.expire_everywhere(job, trusted)
    await seen.mark_again(connection, ran, job.now)
    await seen.mark_again(connection, trusted_until, trusted)
    await job.schedule(_PRUNE, "", job.now + DAY)


async def _rewind(job: Job, seconds: float, last_run: float) -> None:
    log.warning("The clock has gone back by %.0f seconds. Timers are being moved to suit it.", seconds)
    now = job.now
    await seen.rewind(job.connection, now)
    await outbox.rewind(job.connection, now)
    await clock_check.check(job)  # First, while the recurring jobs are still plainly too far off.
    if last_run > now + DAY:  # After a shorter leap, most jobs were set on the right clock, and can wait.
        await scheduled_jobs.bring_forward(job.connection, job.capabilities.name, last_run, last_run - now)
    for table_id in await job.tables.open_or_touched_after(now):
        with suppress(UnreadableTable):
            if table := await job.tables.get(table_id):
                _rewind_table(table, now, seconds)
                await job.tables.save(table, due=now)  # Its timer then works out when it is really due.
    job.dues.append(now)


def _rewind_table(table: Table, now: float, seconds: float) -> None:
    """What has happened is dated now at the latest, and what is to come is brought forward."""

    def forward(due: float) -> float:
        return min(due, max(due - seconds, now + _LEAST_LEFT_SECONDS))

    table.touched, table.began_at = min(table.touched, now), min(table.began_at, now)
    table.paused_at = table.paused_at and min(table.paused_at, now)
    table.host_seen = table.host_seen and min(table.host_seen, now)
    table.closes_at = table.closes_at and min(table.closes_at, now)
    table.deadline, table.open_until = table.deadline and forward(table.deadline), forward(table.open_until)
    if table.stop and table.stop.until:
        table.stop.until = forward(table.stop.until)


SCHEDULED_JOBS: dict[str, ScheduledJob] = {_PRUNE: prune}
