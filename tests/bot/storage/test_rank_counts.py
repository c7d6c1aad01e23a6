"""A rank, which is read from counts, against plain counting."""

from random import Random

import pytest
from sqlalchemy import insert, select

from bot.storage import erasure, schema
from bot.storage.rankings import standings
from bot.storage.rankings.standings import Board, Result
from bot.storage.sql.database import open_database, open_unmigrated
from bot.storage.sql.revisions import upgrade
from bot.storage.tables import TableStore
from tests.bot.storage.ranks import assert_ranks_are_counted

DAY = 24 * 3600
PEOPLE, SERVERS, GAMES = "abcdefgh", ("here", "there"), ("wow", "woker")


@pytest.mark.parametrize("seed", range(3))
async def test_ranks_hold_through_games_and_every_kind_of_erasure(database_url, seed):
    random, now = Random(seed), 1_800_000_000
    async with open_database(database_url) as database, database.begin() as connection:
        store = TableStore(connection, "")
        for number in range(70):
            server, game, person = random.choice(SERVERS), random.choice(GAMES), random.choice(PEOPLE)
            now += random.randrange(3 * DAY)
            match random.randrange(18):
                case 0:
                    await erasure.erase_person(connection, store, person)
                case 1:
                    await erasure.erase_player(connection, store, server, person)
                case 2:
                    await erasure.erase_member(connection, store, server, person)
                case 3:
                    await erasure.erase_results(connection, server, game)
                case 4:
                    await erasure.erase_server(connection, store, server)
                case 5:
                    await standings.prune(connection, now)
                case 6:
                    theirs = schema.results.c.person == person, schema.results.c.at < now - 9 * DAY
                    await connection.execute(schema.results.delete().where(*theirs))
                    await standings.add_up_again(connection, server, [person])
                case _:
                    played = [
                        Result(each, each, random.randint(-2, 3), 1, random.random() < 0.4)
                        for each in random.sample(PEOPLE, 4)
                    ]
                    board = Board(server, game, at=now)
                    await standings.record(connection, str(number), board, played, ranked=number % 5 > 0)
            await assert_ranks_are_counted(connection)
        assert await connection.scalar(select(schema.standings.c.person).limit(1))


async def test_rows_from_before_the_counts_are_counted(database_url):
    scores = [(2, 9), (1, 5), (1, 5), (1, -3), (0, 40)]
    line = {"server": "here", "game": "wow", "period": "all", "name": "", "games": 3, "best": 1}
    async with open_unmigrated(database_url) as database, database.begin() as connection:
        await connection.run_sync(upgrade, "0015")
        rows = [line | {"person": str(n), "wins": w, "points": p} for n, (w, p) in enumerate(scores)]
        await connection.execute(insert(schema.standings), rows)
    async with open_database(database_url) as database, database.begin() as connection:
        await assert_ranks_are_counted(connection)
        ranks = [(await Board("here", "wow").standing(connection, str(n))).rank for n in range(5)]
        assert ranks == [1, 2, 2, 4, 5]
