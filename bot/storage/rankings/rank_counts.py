"""How many players each leaderboard has at each score, so that a rank is found without counting players.

A board is ordered by wins and then by points, and is counted in the same two steps. Its rows whose `tier` is
BY_WINS hold the number of players with each `figure` of wins. Its other rows hold, among the players whose
wins are `tier`, the number with each `figure` of points. So a rank adds up one row for each different figure
ahead of it, however many players share those figures.

Whatever changes the table `standings` calls `move` in the same transaction.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    select,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata, standings
from bot.storage.sql.prepared import write
from bot.storage.sql.upsert import insert

BY_WINS = -1

rank_counts = Table(
    "rank_counts",
    metadata,
    Column("server", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("tier", Integer, primary_key=True),
    Column("figure", Integer, primary_key=True),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

_c, _s = rank_counts.c, standings.c
_KEY = rank_counts.primary_key.c.keys()
_ADD = insert(rank_counts).on_conflict_do_update(
    _KEY, set_={"players": _c.players + insert(rank_counts).excluded.players}
)
_DROP_IF_EMPTY = delete(rank_counts).where(*(_c[name] == bindparam(name) for name in _KEY), _c.players == 0)

SCORE = (_s.server, _s.game, _s.period, _s.wins, _s.points)
Score = Sequence[Any]  # The values of those columns, in one row of `standings`.


def _players(tier: int | ColumnElement[int], above: ColumnElement[int]) -> ColumnElement[int]:
    same_board = (_c[name] == _s[name] for name in ("server", "game", "period"))
    total = func.coalesce(func.sum(_c.players), 0).cast(BigInteger)
    return select(total).where(*same_board, _c.tier == tier, _c.figure > above).scalar_subquery()


RANK = 1 + _players(BY_WINS, _s.wins) + _players(_s.wins, _s.points)  # Of a row of `standings`.


async def move(
    connection: AsyncConnection, gone: Iterable[Score], come: Iterable[Score], *, tidy: bool = False
) -> None:
    """Counts the rows that have left `standings` and entered it. A row that changed has done both.

    With `tidy`, a count that falls to zero goes at once. Otherwise it waits for `drop_empty`.
    """
    changes = Counter[tuple[Any, ...]]()
    for scores, change in ((gone, -1), (come, 1)):
        for *board, wins, points in scores:
            changes[*board, BY_WINS, wins] += change
            changes[*board, wins, points] += change
    # In order, so that two games which end at once lock their rows in the same order.
    keys = [(dict(zip(_KEY, key, strict=True)), change) for key, change in sorted(changes.items()) if change]
    await write(connection, _ADD, [key | {"players": change} for key, change in keys])
    if tidy:
        await write(connection, _DROP_IF_EMPTY, [key for key, change in keys if change < 0])


async def drop_empty(connection: AsyncConnection) -> None:
    await connection.execute(delete(rank_counts).where(_c.players == 0))
