"""Changing a server's time zone without cutting a day short or breaking a streak."""

from typing import Any

from sqlalchemy import exists, select

from bot.contests import opening, streaks
from bot.contests.contest import Contest, contests_of
from bot.contests.periods import Daily
from bot.core.job import Job
from bot.storage.schema import results
from bot.storage.servers import ServerSettings
from bot.support.calendar import DAY_SECONDS, Calendar


async def change(job: Job, server: str, settings: ServerSettings, zone: str) -> None:
    """Puts the zone in `settings`, which must be the job's own copy, and which the caller saves.

    The zone applies from the next midnight. It applies at once only if it is the server's first choice,
    on a day when nobody has played.
    """
    contests = [contest for contest in contests_of(job.services).values() if contest.period]
    dailies = [contest for contest in contests if isinstance(contest.period, Daily)]
    old, is_first = settings.calendar, settings.timezone is None
    today = old.today(job.now)
    midnight = old.end_of(today)
    at_once = is_first and not await _played_since(job, dailies, server, midnight - DAY_SECONDS)
    new = Calendar(zone) if at_once else old.moved_to(zone, job.now)
    settings.timezone, settings.held_day = new.zone, new.held

    # Moving east makes the first day in the new zone short, and may skip a date.
    day = today if at_once else new.today(midnight)
    start = midnight - DAY_SECONDS if at_once else midnight
    days = max((day - today).days, 1)
    if new.end_of(day) < start + days * DAY_SECONDS:
        for contest in dailies:
            await streaks.excuse(job, contest, server, start, start + days * DAY_SECONDS)
    if is_first:
        for contest in contests:
            await opening.retime_if_unplayed(job, contest, server)


async def _played_since(job: Job, dailies: list[Contest[Any]], server: str, since: float) -> bool:
    for contest in dailies:
        if await opening.is_played(job, contest, server):
            return True
    return bool(
        await job.connection.scalar(select(exists().where(results.c.server == server, results.c.at >= since)))
    )
