"""Results, and the leaderboards that they add up to."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, ScalarSelect, bindparam, case, delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import names, servers
from bot.storage.schema import results, standings
from bot.storage.servers import ServerSettings
from bot.storage.sql.prepared import fetch, write
from bot.storage.sql.upsert import insert
from bot.support.calendar import Calendar, HeldDay

# How each period is named in the database, from the date in its server.
PERIODS = {"week": "%G-W%V", "month": "%Y-%m", "all": "all"}

_KEPT_PERIODS = 2
_EVERYONE = 2**31 - 1
_c = standings.c
_COLUMNS = (_c.person, _c.name, _c.games, _c.wins, _c.points, _c.best)
_new = insert(standings).excluded
_ADD = insert(standings).on_conflict_do_update(
    ["server", "game", "period", "person"],
    set_={
        "name": _new.name,
        "games": _c.games + 1,
        "wins": _c.wins + _new.wins,
        "points": _c.points + _new.points,
        "best": case((_new.best > _c.best, _new.best), else_=_c.best),
    },
)
_DROP = delete(standings).where(_c.server == bindparam("of"), _c.period == bindparam("named"))
_ADD_RESULTS = insert(results)

_KEY = ("server", "game", "period")
_others = standings.alias().c


def _count(*ahead: ColumnElement[bool]) -> ScalarSelect[int]:
    return select(func.count()).where(*(_others[name] == _c[name] for name in _KEY), *ahead).scalar_subquery()


_ON_BOARD = select(*_COLUMNS).where(*(_c[name] == bindparam(name) for name in _KEY))
_IN_ORDER = _ON_BOARD.order_by(_c.wins.desc(), _c.points.desc(), _c.name).limit(bindparam("most"))
_OWN = _ON_BOARD.where(_c.person == bindparam("person"))
# SQLite counts two plain ranges of the index much faster than one comparison of pairs.
_RANKED = _OWN.add_columns(
    1 + _count(_others.wins > _c.wins) + _count(_others.wins == _c.wins, _others.points > _c.points)
)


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


class Board(Struct, frozen=True):
    """One server's leaderboard for one game, over the period that holds the moment `at`."""

    server: str
    game: str
    period: str = "all"
    at: float = 0
    calendar: Calendar = Calendar()  # The server's, for this kind of period.

    async def top(self, connection: AsyncConnection, count: int = _EVERYONE) -> list[Standing]:
        """The best players, in order. Those with equal wins and points share a rank."""
        rows = await fetch(connection, _IN_ORDER, most=count, **self._key())
        found: list[Standing] = []
        for person, name, games, wins, points, best in rows:
            tied = bool(found) and (found[-1].wins, found[-1].points) == (wins, points)
            found.append(
                Standing(person, name, games, wins, points, best, found[-1].rank if tied else len(found) + 1)
            )
        return found

    async def standing(self, connection: AsyncConnection, person: str) -> Standing | None:
        found = await fetch(connection, _RANKED, person=person, **self._key())
        return Standing(*found[0]) if found else None

    async def has(self, connection: AsyncConnection, person: str) -> bool:
        return bool(await fetch(connection, _OWN, person=person, **self._key()))

    def _key(self) -> dict[str, str]:
        return {
            "server": self.server,
            "game": self.game,
            "period": period_name(self.period, self.at, self.calendar),
        }


async def record(
    connection: AsyncConnection,
    table_id: str,
    board: Board,
    people: Sequence[Result],
    *,
    ranked: bool,
    kind: Literal["table", "solo", "duel", "daily"] = "table",
) -> None:
    """Saves one game's results, into every period that holds the board's moment."""
    rows = [
        {"server": board.server, "game": board.game, "person": r.person, "points": r.points, "best": r.best}
        for r in people
    ]
    game = {"table_id": table_id, "at": board.at, "ranked": ranked, "kind": kind}
    await write(
        connection,
        _ADD_RESULTS,
        [row | game | {"won": r.won, "place": r.place} for row, r in zip(rows, people, strict=True)],
    )
    settings, *_ = await servers.read(connection, board.server)
    await names.keep(connection, board.server, {result.person: result.name for result in people})
    sums = [
        row
        | {
            "period": period_name(period, board.at, settings.calendar_of(period)),
            "name": r.name,
            "games": 1,
            "wins": int(r.won and ranked),
        }
        for row, r in zip(rows, people, strict=True)
        for period in PERIODS
    ]
    await write(connection, _ADD, sums)


async def prune(connection: AsyncConnection, now: float) -> None:
    """Keeps only the latest two weeks and two months in which each server has played.

    Age does not decide, since a wrong clock would take the live periods for past ones. Periods that lie
    ahead of the clock are neither counted nor dropped.
    """
    begun: dict[tuple[str, bool], list[str]] = {}
    kept = select(_c.server, _c.period).where(_c.period != "all").distinct()
    for server, name in await connection.execute(kept):
        if name <= period_name("week" if "W" in name else "month", now):
            begun.setdefault((server, "W" in name), []).append(name)
    old = [
        {"of": server, "named": name}
        for (server, _), periods in begun.items()
        for name in sorted(periods)[:-_KEPT_PERIODS]
    ]
    await write(connection, _DROP, old)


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
