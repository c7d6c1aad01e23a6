"""Streaks: the days or weeks running that someone has kept a contest up in one language.

Each attempt stores the streak that it brought its player to. A period that they missed is passed over if it
was *excused*: if an outage or a change of zone took a quarter of it, or any of its last hour.

The bot cannot write down an outage while it is down. So while any streak is at stake, a job is scheduled 24
times a period, and a run that comes late shows that there was one.
"""

from typing import Any

from msgspec.structs import replace
from sqlalchemy import and_, delete, exists, or_, select

from bot.contests import attempts, editions, languages, opening
from bot.contests.attempts import Attempt
from bot.contests.contest import Contest
from bot.contests.editions import Edition
from bot.contests.periods import Period
from bot.core.job import Job
from bot.storage.contests import excused_times
from bot.storage.sql.upsert import replacing
from bot.support.calendar import DAY_SECONDS
from games.words.language import is_installed, name_of

_HOUR = 3600
_CHECKS_A_PERIOD = 24
_LATE_SECONDS = 300
_KEPT_SECONDS = 400 * DAY_SECONDS
_c = excused_times.c


async def of(job: Job, contest: Contest[Any], server: str, person: str, language: str | None = None) -> int:
    """Their streak today in a language, by default the server's.

    The edition under way does not break it by being still unplayed.
    """
    edition = await opening.peek(job, contest, server, language)
    attempt = await attempts.get(job.connection, edition, person)
    if attempt and (attempt.streak or attempt.finished):
        return attempt.streak
    return await _brought_to(job, contest, edition, person)


async def by_language(job: Job, contest: Contest[Any], server: str, person: str) -> dict[str, int]:
    """Each streak that they have going."""
    codes = await languages.in_use(job, contest, server)
    return {code: streak for code in codes if (streak := await of(job, contest, server, person, code))}


async def of_server(job: Job, contest: Contest[Any], edition: Edition) -> int:
    """The days or weeks running that anyone has played, in any language.

    `edition` does not break it by being unplayed.
    """
    streak, later = 0, edition
    for earlier in await editions.played(job.connection, edition):
        if not await follows(job, contest, earlier, later):
            break
        streak, later = streak + (not streak or earlier.day != later.day), earlier
    return streak


async def extended(job: Job, contest: Contest[Any], edition: Edition, attempt: Attempt) -> Attempt:
    """The attempt, counted as keeping its player's streak up. The caller saves it."""
    if contest.period is None:
        return attempt
    await _schedule_check(job, contest)
    return replace(attempt, streak=1 + await _brought_to(job, contest, edition, attempt.person))


async def follows(job: Job, contest: Contest[Any], earlier: Edition, edition: Edition) -> bool:
    """Whether every period between these two editions, if there is any, was excused."""
    period = _period(contest)
    missed = (edition.day - earlier.day) // period.days - 1
    if missed <= 0:
        return True
    # An outage that has not ended yet was written down by a clock set ahead.
    await job.connection.execute(delete(excused_times).where(_c.server == "", _c.ended > job.now + _HOUR))
    here = or_(_c.server == edition.server, and_(_c.server == "", _c.platform == job.capabilities.name))
    query = select(_c.began, _c.ended).where(_c.contest == contest.name, here, _c.ended > earlier.closes_at)
    excused = [(began, ended) for began, ended in await job.connection.execute(query)]

    def lost(start: float, end: float) -> float:
        return sum(max(0.0, min(end, ended) - max(start, began)) for began, ended in excused)

    ends = (earlier.closes_at + number * period.seconds for number in range(1, missed + 1))
    return all(
        lost(end - _HOUR, end) or 4 * lost(end - period.seconds, end) >= period.seconds for end in ends
    )


async def to_recap(job: Job, contest: Contest[Any], edition: Edition) -> list[tuple[Edition, str]]:
    """What this edition's post looks back on: the one before it, and the old language's after a change.

    Each comes with words such as " in Spanish" if there has been a change, and otherwise with none.
    """
    old = await editions.posted_in_old_language(job.connection, edition)
    return [
        (each, f" in {name_of(each.language)}" if old else "")
        for each in (old, await editions.previous(job.connection, edition))
        if each and is_installed(each.language) and await follows(job, contest, each, edition)
    ]


async def excuse(job: Job, contest: Contest[Any], server: str, began: float, ended: float) -> None:
    """Records a time in which this server, or with "" every server of the platform, could not play."""
    platform = "" if server else job.capabilities.name
    row = {"contest": contest.name, "server": server, "platform": platform, "began": began, "ended": ended}
    await job.connection.execute(replacing(excused_times), row)
    await job.connection.execute(delete(excused_times).where(_c.ended < job.now - _KEPT_SECONDS))


def check_name(contest: Contest[Any]) -> str:
    return f"{contest.name}-uptime"


async def check_uptime(contest: Contest[Any], job: Job, subject: str) -> None:
    """The scheduled job that notices outages. Its subject is the time at which it was due."""
    due = int(subject)
    if job.now - due > _LATE_SECONDS:
        await excuse(job, contest, "", due - _HOUR, job.now)
    lately = job.now - 2 * _period(contest).seconds
    lately_excused = select(exists().where(_c.contest == contest.name, _c.ended > lately))
    if await editions.any_since(job.connection, contest.name, lately) or await job.connection.scalar(
        lately_excused
    ):
        await _schedule_check(job, contest)


async def _schedule_check(job: Job, contest: Contest[Any]) -> None:
    """At the next round time, so that every caller asks for the same job."""
    apart = _period(contest).seconds // _CHECKS_A_PERIOD
    due = (int(job.now) // apart + 1) * apart
    await job.schedule(check_name(contest), str(due), due)


async def _brought_to(job: Job, contest: Contest[Any], edition: Edition, person: str) -> int:
    """The streak that this person had when the edition opened."""
    last = await attempts.previous(job.connection, edition, person)
    if last is None or not last.streak:
        return 0
    earlier = await editions.get(job.connection, last.server, last.contest, last.edition)
    return last.streak if earlier and await follows(job, contest, earlier, edition) else 0


def _period(contest: Contest[Any]) -> Period:
    assert contest.period
    return contest.period
