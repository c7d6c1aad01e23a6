"""A season's standings, its most improved player and its teams, from the stored season points."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.seasons import teams
from bot.storage.schema import season_points

FEWEST_IN_A_TEAM = 2
_FEWEST_TO_COMPARE = 2  # Contests, both before and after.
_c = season_points.c


class Standing(NamedTuple):
    person: str
    name: str
    points: int
    played: int
    place: int


class TeamStanding(NamedTuple):
    team: str
    average: float  # Season points, over those of its members who have played.
    players: int


async def played(connection: AsyncConnection, server: str) -> list[int]:
    """The seasons in which anyone has points, latest first."""
    months = await connection.scalars(select(_c.month).where(_c.server == server).distinct())
    return sorted({month // 3 for month in months}, reverse=True)


async def standings(connection: AsyncConnection, server: str, season: int) -> list[Standing]:
    """Best first. Equal points share a place."""
    points = func.sum(_c.points)
    query = select(
        _c.person, func.max(_c.name), points, func.sum(_c.played), func.rank().over(order_by=points.desc())
    ).where(*_within(server, season, season))
    rows = await connection.execute(query.group_by(_c.person).order_by(points.desc(), _c.person))
    return [Standing(*row) for row in rows]


async def most_improved(connection: AsyncConnection, server: str, season: int) -> str | None:
    """Whose average place has risen most: since last season, or for a newcomer since their first month."""
    # Last season is read as one period, which comes before this season's months.
    period = case((_c.month < 3 * season, -1), else_=_c.month).label("period")
    query = select(_c.person, period, func.sum(_c.for_places), func.sum(_c.played))
    query = query.where(*_within(server, season - 1, season)).group_by(_c.person, "period")
    periods = defaultdict(list)
    for person, _, earned, count in await connection.execute(query.order_by(_c.person, "period")):
        periods[person].append((earned, count))
    rises = {person: rise for person, own in periods.items() if (rise := _rise(own)) > 0}
    return max(rises, key=rises.__getitem__, default=None)


async def team_standings(
    connection: AsyncConnection, server: str, season: int, players: list[Standing]
) -> list[TeamStanding]:
    """Best first, by an average, so that size earns nothing."""
    team_of, points = await teams.members(connection, server, season), defaultdict(list)
    for player in players:
        if player.person in team_of:
            points[team_of[player.person]].append(player.points)
    found = [
        TeamStanding(team, fmean(own), len(own))
        for team, own in points.items()
        if len(own) >= FEWEST_IN_A_TEAM
    ]
    return sorted(found, key=lambda each: (-each.average, each.team))


def _rise(periods: list[tuple[int, int]]) -> float:
    """Given each period's points for places and contests played, compares the first with the rest."""
    for split in range(1, len(periods)):
        before, after = (
            [sum(column) for column in zip(*part, strict=True)] for part in (periods[:split], periods[split:])
        )
        if min(before[1], after[1]) >= _FEWEST_TO_COMPARE:
            return after[0] / after[1] - before[0] / before[1]
    return 0


def _within(server: str, first: int, last: int) -> tuple[ColumnElement[bool], ...]:
    return _c.server == server, _c.month.between(3 * first, 3 * last + 2)
