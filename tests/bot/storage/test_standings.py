from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from bot.storage.rankings import standings
from bot.storage.rankings.standings import Board, Result
from bot.storage.schema import standings as rows
from bot.storage.sql.database import open_database


@pytest.fixture
async def connection(database_url):
    async with open_database(database_url) as database, database.begin() as connection:
        yield connection


def on(month, day):
    return datetime(2026, month, day, tzinfo=UTC).timestamp()


async def test_a_rank_counts_only_those_ahead_on_the_same_board(connection):
    scores = {"ann": (3, True), "bob": (9, False), "cat": (9, False), "dan": (1, False)}
    results = [Result(name, name, points, 1, won) for name, (points, won) in scores.items()]
    board, star = Board("here", "wow"), [Result("eve", "eve", 99, 9, True)]
    await standings.record(connection, "1", board, results, ranked=True)
    await standings.record(connection, "2", Board("there", "wow"), star, ranked=True)
    await standings.record(connection, "3", Board("here", "woker"), star, ranked=True)
    assert [(await board.standing(connection, name)).rank for name in scores] == [1, 2, 2, 4]
    assert [await board.has(connection, name) for name in ("dan", "eve")] == [True, False]


async def test_only_the_latest_two_weeks_and_months_are_kept(connection):
    for at in (on(1, 20), on(2, 3), on(2, 10)):
        result = Result("ann", "ann", 5, 5, True)
        await standings.record(connection, str(at), Board("here", "wow", at=at), [result], ranked=True)
    await standings.prune(connection, on(2, 11))
    kept = await connection.execute(select(rows.c.period, rows.c.games))
    assert sorted(kept) == [("2026-01", 1), ("2026-02", 2), ("2026-W06", 1), ("2026-W07", 1), ("all", 3)]
