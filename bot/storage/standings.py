"""Results, and the leaderboards that they add up to."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec import Struct
from sqlalchemy import ColumnElement, ScalarSelect, bindparam, case, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.prepared import fetch, write
from bot.storage.schema import results, standings
from bot.storage.upsert import insert

# How each period is named in the database, from the date in UTC.
PERIODS = {"week": "%G-W%V", "month": "%Y-%m", "all": "all"}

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
    person: str
    name: str
    points: int
    best: int
    won: bool


class Standing(Struct, frozen=True):
    person: str
    name: str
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

    async def top(self, connection: AsyncConnection, count: int = _EVERYONE) -> list[Standing]:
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
        return {"server": self.server, "game": self.game, "period": period_name(self.period, self.at)}


async def record(
    connection: AsyncConnection, table_id: str, board: Board, people: Sequence[Result], *, ranked: bool
) -> None:
    """Saves one game's results, into every period that holds the board's moment."""
    rows = [
        {"server": board.server, "game": board.game, "person": r.person, "points": r.points, "best": r.best}
        for r in people
    ]
    game = {"table_id": table_id, "at": board.at, "ranked": ranked}
    await write(
        connection, _ADD_RESULTS, [row | game | {"won": r.won} for row, r in zip(rows, people, strict=True)]
    )
    sums = [
        row
        | {
            "period": period_name(period, board.at),
            "name": r.name,
            "games": 1,
            "wins": int(r.won and ranked),
        }
        for row, r in zip(rows, people, strict=True)
        for period in PERIODS
    ]
    await write(connection, _ADD, sums)


async def prune(connection: AsyncConnection, now: float) -> None:
    """Drops the weeks and months that are over, which no leaderboard shows."""
    current = [period_name(period, now) for period in PERIODS]
    await connection.execute(delete(standings).where(_c.period.not_in(current)))


def period_name(period: str, at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime(PERIODS[period])
