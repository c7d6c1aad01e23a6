"""A server's past, written straight into the database."""

from random import Random

from bot.core.job import Job
from bot.storage.rankings import profiles, rank_counts
from bot.storage.rankings.profiles import Profile
from bot.storage.rankings.standings import PERIODS, period_name
from bot.storage.schema import names, standings
from bot.storage.sql.upsert import insert

Figures = tuple[int, int, int, int]  # Games, wins, points and best round.


def careers(players: int, random: Random) -> list[Figures]:
    """Most have played a few games and some a great many. The best comes first."""

    def career() -> Figures:
        games = int(random.paretovariate(1.2))
        wins = int(games * random.uniform(0, 0.5) + random.random())
        return games, wins, 1 + int(games * random.uniform(5, 60)), random.randint(1, 25)

    return sorted((career() for _ in range(players)), key=lambda row: row[1:3], reverse=True)


def veteran(number: int) -> str:
    return f"discord:@{10**18 + number * 7_919_000_003}"


async def write_history(server: str, game: str, players: list[Figures], job: Job) -> None:
    """Everyone is on the leaderboard of every period, which is the worst case for the week's."""
    figures = ("games", "wins", "points", "best")
    for period in PERIODS:
        board = {"server": server, "game": game, "period": period_name(period, job.now)}
        rows = [
            {"person": veteran(n), "name": f"Player {n}", **board, **dict(zip(figures, row, strict=True))}
            for n, row in enumerate(players)
        ]
        await job.connection.execute(insert(standings), rows)
        scores = [(*board.values(), wins, points) for _, wins, points, _ in players]
        await rank_counts.move(job.connection, (), scores)
    called = [{"server": server, "person": veteran(n), "name": f"Player {n}"} for n in range(len(players))]
    await job.connection.execute(insert(names).on_conflict_do_nothing(), called)
    rated = [
        Profile(veteran(n), f"Player {n}", 25.0, 5.0, 0, min(wins, 9), best, "streets", 7)
        for n, (_, wins, _, best) in enumerate(players)
    ]
    await profiles.save(job.connection, server, game, rated)
