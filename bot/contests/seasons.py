"""Season points: what each closed daily and weekly contest adds to its calendar quarter.

A month is numbered as its year times 12, plus the months before it in that year. A season is numbered as any
of its months, divided by 3. An edition counts in the month in which it ends.

Places are within one language's edition. Of someone's tries at one day or week in several languages, only the
first that earns anything counts.
"""

from datetime import date, datetime, time
from itertools import takewhile

from sqlalchemy import ColumnElement, FromClause, and_, case, exists, literal, or_, select

from bot.contests import attempts as attempt_rows
from bot.contests.contest import contests_of
from bot.contests.editions import Edition, in_edition
from bot.contests.periods import Period, Weekly
from bot.core.job import Job
from bot.core.settings import usual_zone
from bot.storage.contests import attempts, editions
from bot.storage.schema import season_points, season_progress
from bot.storage.sql.upsert import insert, replacing
from bot.support.when import zone_of

FOR_PLAYING = 5
FOR_FIRST_PLACE = 10  # Last place gets none of these, and the places between get even steps.
WEEKLY_WEIGHT = 3
END = "season-end"  # The scheduled job that announces a season's winners. Its subject is "SERVER SEASON".
_ANNOUNCED_AT = time(10)


def month_of(day: date) -> int:
    return day.year * 12 + day.month - 1


def season_of(day: date) -> int:
    return month_of(day) // 3


def first_day(season: int) -> date:
    return date(season // 4, season % 4 * 3 + 1, 1)


def title(season: int) -> str:
    return f"Q{season % 4 + 1} {season // 4}"


async def announced_at(job: Job, server: str, season: int) -> float:
    zone = zone_of(await usual_zone(job, server))
    return datetime.combine(first_day(season + 1), _ANNOUNCED_AT, zone).timestamp()


async def catch_up(job: Job, server: str) -> None:
    """Adds each edition that has closed since the last call, however long ago. It is safe at any time."""
    connection, c = job.connection, editions.c
    progress = select(season_progress.c.contest, season_progress.c.edition)
    rows = await connection.execute(progress.where(season_progress.c.server == server))
    added = {row.contest: row.edition for row in rows}
    for name, contest in contests_of(job.services).items():
        if contest.period is None:
            continue
        later = select(editions).where(c.server == server, c.contest == name, c.number > added.get(name, 0))
        found = [Edition(**row._asdict()) for row in await connection.execute(later.order_by(c.number))]
        closed = _closed_in_every_language(found)
        for edition in closed:
            await _add(job, edition, contest.period)
        if closed:
            row = {"server": server, "contest": name, "edition": closed[-1].number}
            await connection.execute(replacing(season_progress), row)


def _closed_in_every_language(in_order: list[Edition]) -> list[Edition]:
    open_days = {edition.day for edition in in_order if edition.closed_at is None}
    return [*takewhile(lambda edition: edition.day not in open_days, in_order)]


async def _add(job: Job, edition: Edition, period: Period) -> None:
    if not (players := await attempt_rows.count(job.connection, edition)):
        return
    weekly = isinstance(period, Weekly)
    last_day = date.fromordinal(edition.day + (period.days if weekly else 0))
    a, c = attempts.c, season_points.c
    # An attempt that kept no streak up, such as a game that was resigned, earns nothing for its place.
    for_place = case((a.streak > 0, _for_place(a.place, players)), else_=0)
    points = (FOR_PLAYING + for_place) * (WEEKLY_WEIGHT if weekly else 1)
    earned = select(
        a.server, literal(month_of(last_day)), a.person, a.name, points, literal(1), for_place
    ).where(*in_edition(edition, attempts), _earns(attempts), ~_earned_earlier())
    new = insert(season_points).excluded
    sums = {name: c[name] + new[name] for name in ("points", "played", "for_places")}
    await job.connection.execute(
        insert(season_points)
        .from_select(list(c), earned)
        .on_conflict_do_update(season_points.primary_key, set_=sums)
    )
    if (due := await announced_at(job, edition.server, season_of(last_day))) > job.now:
        await job.schedule(END, f"{edition.server} {season_of(last_day)}", due)


def _earns(table: FromClause) -> ColumnElement[bool]:
    return and_(table.c.place.is_not(None), or_(table.c.streak > 0, table.c.points > 0))


def _earned_earlier() -> ColumnElement[bool]:
    """Whether an attempt's player has that day's or week's points already, from another language."""
    other = attempts.alias()
    same = (other.c[name] == attempts.c[name] for name in ("person", "contest", "server", "day"))
    earlier = exists().where(*same, other.c.earlier_tries < attempts.c.earlier_tries, _earns(other))
    return and_(attempts.c.earlier_tries > 0, earlier)


def _for_place(place: ColumnElement[int], players: int) -> ColumnElement[int]:
    """Rounded to the nearest point. Someone who played alone is counted as mid-table."""
    if players == 1:
        return literal(FOR_FIRST_PLACE // 2)
    others = players - 1
    return (2 * FOR_FIRST_PLACE * (players - place) + others) // (2 * others)
