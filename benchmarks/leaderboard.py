"""A game's results saved, then the top ten and one's own rank, beside Red-DiscordBot's default store."""

import asyncio
import os
from collections import defaultdict
from functools import partial
from statistics import median
from time import perf_counter

from adapters.terminal.render import as_text
from benchmarks import peers
from benchmarks.harness.hall import POSTGRES, open_hall, scratch_postgres, scratch_sqlite
from benchmarks.harness.history import Figures, careers, veteran, write_history
from benchmarks.harness.report import fresh, report
from bot.chat.events import Person
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage.rankings.standings import Board
from bot.storage.table_model import FORMAT, Seat, Table
from bot.table.ending import save_result
from bot.table.result import Participant, decide
from games.common import Outcome, Score

PLAYERS = 100_000
GAMES = 60
RED_GAMES = 2
RANKED = [*range(0, PLAYERS, PLAYERS // 20), PLAYERS - 1]  # The places whose ranks are timed.
_TRIES = 9
CHANNEL, SERVER = "#games", "server #games"


async def save(table_id: str, numbers: list[int], job: Job) -> None:
    """What the end of a ranked game saves: results, three leaderboards, ratings, streaks and records."""
    seats = [Seat(veteran(n), f"Player {n}", longest_word="statement") for n in numbers]
    table = Table(
        format=FORMAT, id=table_id, game="wow", server=SERVER, channel=CHANNEL, place=None,
        host=seats[0].id, options={}, seats=seats, touched=job.now,
    )  # fmt: skip
    scores = tuple(Score(seat.id, 20, 9, (-n,), seat.id) for n, seat in enumerate(seats))
    outcome = Outcome(scores, rounds=10, length=10, past_halfway=True, final=True)
    result = decide(outcome, {seat.id: Participant(played=10, contested=10) for seat in seats})
    await save_result(OpenTable(job, table), SERVER, result)


async def ours(url: str, players: list[Figures], games: list[list[int]]) -> dict[str, list[float]]:
    times = defaultdict(list)
    async with open_hall(url) as hall:
        await hall.parlor.engine.run(partial(write_history, SERVER, "wow", players))
        if hall.parlor.database.dialect.name == "postgresql":  # As autovacuum would have, over the years.
            async with hall.parlor.database.execution_options(
                isolation_level="AUTOCOMMIT"
            ).connect() as admin:
                await admin.exec_driver_sql("VACUUM ANALYZE")
        for game, seats in enumerate(games):
            began = perf_counter()
            await hall.parlor.engine.run(partial(save, f"game{game}", seats), about=SERVER)
            times["save"].append(1000 * (perf_counter() - began))
            for who, number in (("a player of that game", seats[1]), ("the worst-placed", PLAYERS - 1)):
                began = perf_counter()
                reply = await hall.ask(
                    Person(veteran(number), f"Player {number}"), "wow leaderboard", CHANNEL
                )
                times[who].append(1000 * (perf_counter() - began))
                if "Your rank" not in as_text(reply.screen, 0):
                    raise SystemExit("The leaderboard gave no rank.")
        for number in RANKED:
            for _ in range(_TRIES):
                times[f"rank {number}"].append(await hall.parlor.engine.run(partial(rank, number)))
    return times


async def rank(number: int, job: Job) -> float:
    """How many milliseconds it takes to find the rank of the player who began in that place."""
    began = perf_counter()
    if not await Board(SERVER, "wow").standing(job.connection, veteran(number)):
        raise SystemExit("A player has no rank.")
    return 1000 * (perf_counter() - began)


def show(engine: str, times: dict[str, list[float]], red: list[list[float]] | None) -> None:
    def beside(*parts: int) -> tuple[str, float] | None:
        return red and ("Red", min(sum(run[part] for part in parts) for run in red))

    saving = times.pop("save")
    report(f"{engine}: save a game of four", median(saving), "ms", beside(0))
    slowest = max(median(times.pop(f"rank {number}")) for number in RANKED)
    report(f"{engine}: a rank, the slowest of {len(RANKED)} from first to last", slowest, "ms", under=5)
    for who, showing in times.items():
        report(f"{engine}: top ten and rank, {who}", median(showing), "ms", beside(1))
        both = median(map(sum, zip(saving, showing, strict=True)))
        report(f"{engine}: save, top ten and rank, {who}", both, "ms", beside(0, 1), under=10)


async def main() -> None:
    random = fresh()
    players, games = careers(PLAYERS, random), [random.sample(range(PLAYERS - 1), 4) for _ in range(GAMES)]
    given, python = {"players": players, "games": games[:RED_GAMES]}, os.environ.get("RED_PYTHON")
    red = peers.ask("red", given, "red", python) if python else None
    print(f"Medians, at {PLAYERS:,} players." + ("" if red else " Red is left out: RED_PYTHON is not set."))
    with scratch_sqlite() as url:
        show("SQLite", await ours(url, players, games), red)
    if POSTGRES:
        async with scratch_postgres() as url:
            show("PostgreSQL", await ours(url, players, games), red)


if __name__ == "__main__":
    asyncio.run(main())
