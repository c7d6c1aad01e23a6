"""Finding the edition under way, and opening a new one."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.contests import attempts, editions
from bot.contests.contest import Contest
from bot.contests.editions import Edition
from bot.core.job import Job
from bot.core.settings import settings_of
from bot.storage.contests import Stage


async def current(job: Job, contest: Contest[Any], server: str) -> Edition:
    """Today's or this week's edition, which is dealt and stored if this is the first need of it."""
    edition, is_stored = await _under_way(job, contest, server)
    return edition if is_stored else await _open(job, contest, edition)


async def peek(job: Job, contest: Contest[Any], server: str) -> Edition:
    """As `current`, but an edition that nobody has needed yet is neither dealt nor stored."""
    return (await _under_way(job, contest, server))[0]


async def open_for(job: Job, contest: Contest[Any], server: str, closes_at: float, language: str) -> Edition:
    """An edition for only those who are given an attempt at it. It closes early once they have finished."""
    last = await editions.latest(job.connection, server, contest.name)
    today = (await settings_of(job, server)).calendar.today(job.now).toordinal()
    # By the minute, so that a button from before a restore never finds a later edition under its number.
    number = max(int(job.now // 60), last.number + 1 if last else 0)
    edition = Edition(
        server, contest.name, number, today, job.now, closes_at, by_invitation=True, language=language
    )
    return await _open(job, contest, edition)


async def retime_if_unplayed(job: Job, contest: Contest[Any], server: str) -> None:
    """Applies a server's first choice of time or zone to the edition under way, unless anyone has played."""
    edition, is_stored = await _under_way(job, contest, server)
    if contest.period and is_stored and not await attempts.any_at(job.connection, edition):
        closes_at = await contest.period.end_of(job, server, edition.day)
        await editions.change(job.connection, edition, closes_at=closes_at)
        await set_timer(job, contest, server)


async def set_timer(job: Job, contest: Contest[Any], server: str, at_latest: float | None = None) -> None:
    """Schedules the contest's job in this server for when an edition next needs it."""
    dues = [] if at_latest is None else [at_latest]
    if edition := await editions.next_to_close(job.connection, server, contest.name):
        dues.append(edition.closes_at if edition.stage == Stage.OPEN else job.now)
    if dues:
        await job.schedule(contest.name, server, max(min(dues), job.now))


async def latest(job: Job, contest: Contest[Any], server: str) -> Edition | None:
    """The newest edition. One that was opened by a clock set far ahead becomes the one for today."""
    last, period = await editions.latest(job.connection, server, contest.name), contest.period
    if last is None or period is None or last.opened_at <= job.now + period.seconds:
        return last
    day = await period.first_day(job, server)
    await editions.redate(job.connection, last, day, job.now, await period.end_of(job, server, day))
    await set_timer(job, contest, server)
    return await editions.latest(job.connection, server, contest.name)


async def _under_way(job: Job, contest: Contest[Any], server: str) -> tuple[Edition, bool]:
    period = contest.period
    assert period
    last = await latest(job, contest, server)
    if last and job.now < last.closes_at and (last.stage == Stage.OPEN or not contest.has_secrets):
        return last, True
    day = await period.first_day(job, server)
    if last and job.now >= last.closes_at:
        day = max(day, last.day + period.days)  # The time or zone may have moved back: no date comes twice.
    number = max(day, last.number + 1) if last else day
    closes_at, language = (
        await period.end_of(job, server, day),
        (await settings_of(job, server)).playable_language,
    )
    return Edition(server, contest.name, number, day, job.now, closes_at, language=language), False


async def _open(job: Job, contest: Contest[Any], edition: Edition) -> Edition:
    if (deal := await contest.deal(job, edition)) is not None:
        edition = replace(edition, deal=json.encode(deal))
    await editions.add(job.connection, edition)
    await set_timer(job, contest, edition.server)
    return edition
