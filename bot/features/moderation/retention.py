"""Erases the results that are older than their server chooses to keep.

A game's age is counted from its end, a contest's from its close, and a season's from its last day, so that
none is ever left in part. A scheduled job does a batch at a time, and each one leaves the leaderboards adding
up to the results that remain.
"""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import ColumnElement, case, delete, except_, exists, func, select, tuple_, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.contests import seasons
from bot.core.job import Job, ScheduledJob
from bot.core.settings import settings_of
from bot.storage import servers
from bot.storage.contests import Stage, attempt_rounds, attempts, editions, its_edition
from bot.storage.games.wow import practice_games
from bot.storage.rankings import standings
from bot.storage.schema import (
    language_bests,
    moderators,
    names,
    profiles,
    results,
    season_points,
    team_members,
)
from bot.storage.schema import standings as lines
from bot.storage.servers import ServerSettings
from bot.storage.sql import leftovers
from bot.support.calendar import DAY_SECONDS

LEAST_DAYS, MOST_DAYS = 30, 3650
PEOPLE_A_BATCH = 200
_EDITIONS_A_BATCH = 10
_EXPIRE = "expire results"  # The scheduled job. Its subject is the server, and the time to count back from.


async def expire_everywhere(job: Job, now: float) -> None:
    """`now` is a time that has surely passed, even if the machine's clock has leapt ahead."""
    for server, settings in (await servers.on_platform(job.connection, job.capabilities.name)).items():
        if settings.keep_days:
            await expire(job, server, now)


async def expire(job: Job, server: str, now: float) -> None:
    await job.schedule(_EXPIRE, f"{server} {int(now)}", job.now)


async def _expire_some(job: Job, subject: str) -> None:
    server, _, now = subject.rpartition(" ")
    connection, settings = job.connection, await settings_of(job, server)
    if not settings.keep_days:
        return
    before = _cutoff(settings, settings.keep_days, int(now))
    await _drop_periods(connection, server, settings, before)
    if await _drop_games(connection, server, before) or await _drop_contests(job, server, before):
        await connection.run_sync(leftovers.mark)
        await job.schedule(_EXPIRE, subject, job.now)
        return
    await connection.execute(
        delete(practice_games).where(practice_games.c.server == server, practice_games.c.at < before)
    )
    await _drop_seasons(connection, server, seasons.season_of(settings.calendar.today(before)))
    await _drop_people(connection, server)


def _cutoff(settings: ServerSettings, days: int, now: float) -> float:
    """It never falls in the month under way, whose leaderboard is on show."""
    calendar = settings.calendar_of("month")
    month_began = calendar.end_of(calendar.today(now).replace(day=1) - timedelta(days=1))
    return min(now - days * DAY_SECONDS, month_began)


async def _drop_periods(
    connection: AsyncConnection, server: str, settings: ServerSettings, before: float
) -> None:
    """Drops the leaderboards of the past weeks and months that began before that time."""
    for _, name in await standings.periods(connection, server):
        kind = standings.kind_of(name)
        if name <= standings.period_name(kind, before - 1, settings.calendar_of(kind)):
            await standings.clear(connection, server, period=name)


async def _drop_games(connection: AsyncConnection, server: str, before: float) -> bool:
    """Erases some people's old results, and says whether it found any."""
    old = results.c.server == server, results.c.at < before
    query = select(results.c.person).where(*old).distinct().order_by(results.c.person).limit(PEOPLE_A_BATCH)
    people = list(await connection.scalars(query))
    if people:
        await connection.execute(delete(results).where(*old, results.c.person.in_(people)))
        await standings.add_up_again(connection, server, people)
        await _lower_bests(connection, server, people)
    return bool(people)


async def _lower_bests(connection: AsyncConnection, server: str, people: Collection[str]) -> None:
    """Nobody keeps a best round, or a run of wins, that their remaining results do not bear out."""
    p, b, line = profiles.c, language_bests.c, lines.c

    def at_most(figure: ColumnElement[int], limit: ColumnElement[int]) -> ColumnElement[int]:
        c = figure.table.c
        own = line.server == c.server, line.game == c.game, line.period == "all", line.person == c.person
        most = func.coalesce(select(limit).where(*own).scalar_subquery(), 0)
        return case((figure > most, most), else_=figure)

    await connection.execute(
        update(profiles)
        .where(p.server == server, p.person.in_(people))
        .values(
            best=at_most(p.best, line.best),
            streak=at_most(p.streak, line.wins),
            best_streak=at_most(p.best_streak, line.wins),
        )
    )
    theirs = b.server == server, b.person.in_(people)
    await connection.execute(update(language_bests).where(*theirs).values(best=at_most(b.best, line.best)))


async def _drop_contests(job: Job, server: str, before: float) -> bool:
    """Erases the attempts at some old editions, and says whether it found any."""
    await seasons.catch_up(job, server)  # Their season may be kept for longer.
    e = editions.c
    old = e.server == server, e.stage == Stage.CLOSED, func.coalesce(e.closed_at, e.closes_at) < before
    played = exists().where(its_edition(attempts))
    query = select(e.contest, e.number).where(*old, played).order_by(e.closes_at).limit(_EDITIONS_A_BATCH)
    some = [tuple(row) for row in await job.connection.execute(query)]
    for table in (attempt_rounds, attempts) if some else ():
        c = table.c
        await job.connection.execute(
            delete(table).where(c.server == server, tuple_(c.contest, c.edition).in_(some))
        )
    # One that still has its deal is dropped when the contest forgets that.
    await job.connection.execute(delete(editions).where(*old, ~played, e.deal.is_(None)))
    return bool(some)


async def _drop_seasons(connection: AsyncConnection, server: str, first_kept: int) -> None:
    s, t, later = season_points.c, team_members.c, team_members.alias().c
    await connection.execute(delete(season_points).where(s.server == server, s.month < 3 * first_kept))
    replaced = exists().where(
        later.server == t.server,
        later.person == t.person,
        later.season > t.season,
        later.season <= first_kept,
    )
    await connection.execute(delete(team_members).where(t.server == server, replaced))


async def _drop_people(connection: AsyncConnection, server: str) -> None:
    """Drops each rating that has no game left behind it, and then each name that nothing needs."""
    p, r, a, e = profiles.c, results.c, attempts.c, editions.c
    has_result = exists().where(r.server == p.server, r.person == p.person, r.game == p.game)
    # Someone who walked away from a duel is rated for it, and has no result.
    has_duel = exists().where(
        a.server == p.server, a.person == p.person, its_edition(attempts), e.by_invitation
    )
    await connection.execute(delete(profiles).where(p.server == server, ~has_result, ~has_duel))
    b = language_bests.c
    has_profile = exists().where(p.server == b.server, p.game == b.game, p.person == b.person)
    await connection.execute(delete(language_bests).where(b.server == server, ~has_profile))
    shown_in = results, attempts, season_points, team_members, moderators
    needed = union(*(select(table.c.person).where(table.c.server == server) for table in shown_in))
    unneeded = except_(select(names.c.person).where(names.c.server == server), needed.subquery().select())
    await connection.execute(delete(names).where(names.c.server == server, names.c.person.in_(unneeded)))


SCHEDULED_JOBS: dict[str, ScheduledJob] = {_EXPIRE: _expire_some}
