"""Results, and the leaderboards that they add up to."""

from calendar import monthrange
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from functools import cache
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import (
    and_,
    bindparam,
    case,
    delete,
    exists,
    func,
    literal,
    literal_column,
    select,
    true,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.labels import labels
from bot.storage import names, servers
from bot.storage.rankings import rank_counts
from bot.storage.schema import names as kept_names
from bot.storage.schema import profiles, results, standings
from bot.storage.servers import ServerSettings
from bot.storage.sql.prepared import Statement, fetch, items, write
from bot.storage.sql.upsert import insert
from bot.support.calendar import Calendar, HeldDay
from games.words.language import DEFAULT

# How each period is named in the database, from the date in its server.
PERIODS = {"week": "%G-W%V", "month": "%Y-%m", "all": "all"}

_KEPT_PERIODS = 2
_EVERYONE = 2**31 - 1
_c = standings.c
_COLUMNS = (_c.person, _c.name, _c.games, _c.wins, _c.points, _c.best)
_new, _r = insert(standings).excluded, results.c
_periods = items("periods").subquery()
# What a game's rows of `results` add to the standings of each period.
_ADDED = (
    select(_r.server, _r.game, _periods.c.value, _r.person, kept_names.c.name, literal(1))
    .add_columns(case((and_(_r.won, _r.ranked), 1), else_=0), _r.points, _r.best)
    .join(kept_names, and_(kept_names.c.server == _r.server, kept_names.c.person == _r.person))
    .join(_periods, true())
    .where(_r.table_id == bindparam("of_table"), _r.person.in_(items("people")))
)
_ADD = (
    insert(standings)
    .from_select(list(_c), _ADDED)
    .on_conflict_do_update(
        ["server", "game", "period", "person"],
        set_={
            "name": _new.name,
            "games": _c.games + 1,
            "wins": _c.wins + _new.wins,
            "points": _c.points + _new.points,
            "best": case((_new.best > _c.best, _new.best), else_=_c.best),
        },
    )
    .returning(*rank_counts.SCORE, _c.person, _c.games)
)
_PUT = insert(standings)
_ADD_RESULTS = insert(results)

_KEY = ("server", "game", "period")
_ON_BOARD = select(*_COLUMNS).where(*(_c[name] == bindparam(name) for name in _KEY))
_IN_ORDER = _ON_BOARD.order_by(_c.wins.desc(), _c.points.desc(), _c.name).limit(bindparam("most"))
_OWN = _ON_BOARD.where(_c.person == bindparam("person"))
_RANKED = _OWN.add_columns(rank_counts.RANK)
_LATEST = (
    select(func.coalesce(_r.language, literal_column(f"'{DEFAULT}'")).label("language"), _r.best)
    .where(*(_r[name] == bindparam(name) for name in ("server", "person", "game")))
    .order_by(_r.at.desc())
    .limit(bindparam("games"))
    .subquery()
    .c
)
_BESTS = select(_LATEST.language, func.max(_LATEST.best)).group_by(_LATEST.language)


class Result(Struct, frozen=True):
    """How one person did in one game."""

    person: str
    name: str
    points: int
    best: int
    won: bool
    place: int | None = None


class Standing(Struct, frozen=True):
    """One person's line on a leaderboard."""

    person: str
    name: str  # At their last game. The screens show their current one: see storage.names.
    games: int
    wins: int
    points: int
    best: int
    rank: int


class Excerpt(Struct, frozen=True):
    """The top of a leaderboard, and one person's line."""

    top: list[Standing]
    own: Standing | None
    labels: dict[str, str]  # Of everyone in `top` and `own`, by id.
    skills: dict[str, float]  # Of those who have a rating.


class Board(Struct, frozen=True):
    """One server's leaderboard for one game, over the period that holds the moment `at`."""

    server: str
    game: str
    period: str = "all"
    at: float = 0
    calendar: Calendar = Calendar()  # The server's, for this kind of period.

    async def top(self, connection: AsyncConnection, count: int = _EVERYONE) -> list[Standing]:
        """The best players, in order. Those with equal wins and points share a rank."""
        return _ranked(await fetch(connection, _IN_ORDER, most=count, **self._key()))

    async def excerpt(self, connection: AsyncConnection, count: int, person: str) -> Excerpt:
        """All that a screen needs to show the best few and this person's place, in one query."""
        rows = await fetch(connection, _excerpt(count), person=person, **self._key())
        own = next((Standing(*row[:7]) for row in rows if row[6]), None)
        top = _ranked([row[:6] for row in rows if not row[6]])
        called = {each: current or name for each, name, *_, current, _ in rows}
        return Excerpt(top, own, labels(called), {row[0]: row[-1] for row in rows if row[-1] is not None})

    async def standing(self, connection: AsyncConnection, person: str) -> Standing | None:
        found = await fetch(connection, _RANKED, person=person, **self._key())
        return Standing(*found[0]) if found else None

    async def bests(self, connection: AsyncConnection, own: Standing) -> dict[str, int]:
        """A player's best round in each language, on a board whose period is under way."""
        given = {"server": self.server, "game": self.game, "person": own.person, "games": own.games}
        found = {row[0]: row[1] for row in await fetch(connection, _BESTS, **given)}
        return found if set(found) - {DEFAULT} else {DEFAULT: own.best}

    async def has(self, connection: AsyncConnection, person: str) -> bool:
        return bool(await fetch(connection, _OWN, person=person, **self._key()))

    def _key(self) -> dict[str, str]:
        return {
            "server": self.server,
            "game": self.game,
            "period": period_name(self.period, self.at, self.calendar),
        }


def _ranked(in_order: Sequence[Sequence[Any]]) -> list[Standing]:
    found: list[Standing] = []
    for person, name, games, wins, points, best in in_order:
        tied = bool(found) and (found[-1].wins, found[-1].points) == (wins, points)
        found.append(
            Standing(person, name, games, wins, points, best, found[-1].rank if tied else len(found) + 1)
        )
    return found


@cache
def _excerpt(count: int) -> Statement:
    """The best rows with a rank of 0, then one person's with theirs. Each ends with a name and a skill.

    With the count in its text, PostgreSQL plans the statement once and not at each run.
    """
    best = _IN_ORDER.add_columns(literal_column("0").label("rank")).limit(literal_column(str(count)))
    shown = union_all(best.subquery().select(), _RANKED).subquery().c
    name, skill = (
        select(column).where(of.c.server == bindparam("server"), of.c.person == shown.person)
        for of, column in ((kept_names, kept_names.c.name), (profiles, profiles.c.skill))
    )
    skill = skill.where(profiles.c.game == bindparam("game"))
    rows = select(*shown, name.scalar_subquery(), skill.scalar_subquery())
    return rows.order_by(shown.rank, shown.wins.desc(), shown.points.desc(), shown.name)


async def record(
    connection: AsyncConnection,
    table_id: str,
    board: Board,
    people: Sequence[Result],
    *,
    ranked: bool,
    language: str = DEFAULT,
    kind: Literal["table", "solo", "duel", "daily"] = "table",
) -> None:
    """Saves one game's results, into every period that holds the board's moment."""
    rows = [
        {"server": board.server, "game": board.game, "person": r.person, "points": r.points, "best": r.best}
        for r in people
    ]
    game = {"table_id": table_id, "at": board.at, "ranked": ranked, "kind": kind, "language": language}
    await write(
        connection,
        _ADD_RESULTS,
        [row | game | {"won": r.won, "place": r.place} for row, r in zip(rows, people, strict=True)],
    )
    settings, *_ = await servers.read(connection, board.server)
    await names.keep(connection, board.server, {result.person: result.name for result in people})
    own = {result.person: result for result in people}
    held = [period_name(period, board.at, settings.calendar_of(period)) for period in PERIODS]
    after = await fetch(connection, _ADD, of_table=table_id, people=list(own), periods=held)
    # The rows' old scores are worked out from the new, since another game could change them after a read.
    before = [
        (server, name, period, wins - (own[person].won and ranked), points - own[person].points)
        for server, name, period, wins, points, person, games in after
        if games > 1
    ]
    await rank_counts.move(connection, before, [row[:5] for row in after])


async def remove(connection: AsyncConnection, person: str, server: str | None = None) -> None:
    """Takes a person off one server's leaderboards, or off every server's."""
    theirs = delete(standings).where(_c.person == person, *([_c.server == server] if server else []))
    gone = await connection.execute(theirs.returning(*rank_counts.SCORE))
    await rank_counts.move(connection, gone.all(), (), tidy=True)


async def clear(connection: AsyncConnection, server: str, **only: str) -> None:
    """Empties a server's leaderboards of one `game`, or of one `period`."""
    for table in (standings, rank_counts.rank_counts):
        which = (table.c[column] == value for column, value in only.items())
        await connection.execute(delete(table).where(table.c.server == server, *which))


async def periods(connection: AsyncConnection, *of: str) -> list[tuple[str, str]]:
    """The server and name of each week's and month's leaderboard, in these servers or else in all."""
    c = rank_counts.rank_counts.c
    query = (
        select(c.server, c.period).where(c.period != "all", *([c.server.in_(of)] if of else [])).distinct()
    )
    return [(server, name) for server, name in await connection.execute(query)]


def kind_of(period: str) -> str:
    """Whether the period of this name is a "week" or a "month"."""
    return "week" if "W" in period else "month"


async def add_up_again(connection: AsyncConnection, server: str, people: Collection[str]) -> None:
    """After some of these people's results have been erased, makes their all-time lines from the rest."""
    theirs = (_c.server == server, _c.period == "all", _c.person.in_(people))
    gone = (await connection.execute(delete(standings).where(*theirs).returning(standings))).all()
    called = {row.person: row.name for row in gone}
    totals = select(
        _r.server,
        _r.game,
        literal("all").label("period"),
        _r.person,
        func.count().label("games"),
        func.count().filter(and_(_r.won, _r.ranked)).label("wins"),
        func.sum(_r.points).label("points"),
        func.max(_r.best).label("best"),
    ).where(_r.server == server, _r.person.in_(called))
    come = (await connection.execute(totals.group_by(_r.server, _r.game, _r.person))).all()
    await write(connection, _PUT, [row._asdict() | {"name": called[row.person]} for row in come])
    before, after = (
        [[getattr(row, c.name) for c in rank_counts.SCORE] for row in rows] for rows in (gone, come)
    )
    await rank_counts.move(connection, before, after, tidy=True)


async def prune(connection: AsyncConnection, now: float) -> None:
    """Keeps only the latest two weeks and two months in which each server has played.

    Age does not decide, since a wrong clock would take the live periods for past ones. Periods that lie
    ahead of the clock are neither counted nor dropped.
    """
    await rank_counts.drop_empty(connection)
    begun: dict[tuple[str, str], list[str]] = {}
    for server, name in await periods(connection):
        if name <= period_name(kind_of(name), now):
            begun.setdefault((server, kind_of(name)), []).append(name)
    for (server, _), kept in begun.items():
        for name in sorted(kept)[:-_KEPT_PERIODS]:
            await clear(connection, server, period=name)


def period_name(period: str, at: float, calendar: Calendar = Calendar()) -> str:  # noqa: B008
    return "all" if period == "all" else calendar.today(at).strftime(PERIODS[period])


async def hold_periods(
    connection: AsyncConnection, server: str, settings: ServerSettings, now: float
) -> dict[str, HeldDay]:
    """For a change of zone: what makes the week and the month under way end when they would have.

    A server's first zone applies at once to a period in which nobody has played.
    """
    held = {}
    for period in ("week", "month"):
        calendar = settings.calendar_of(period)
        played = exists().where(_c.server == server, _c.period == period_name(period, now, calendar))
        if settings.timezone or await connection.scalar(select(played)):
            last = _last_day(period, calendar.today(now))
            held[period] = HeldDay(last, calendar.end_of(last), now)
    return held


def _last_day(period: str, today: date) -> date:
    if period == "week":
        return today + timedelta(days=6 - today.weekday())
    return today.replace(day=monthrange(today.year, today.month)[1])
