"""Saved and answered DMs, beside a bare loop that plays no game: `python -m benchmarks.throughput`.

The PostgreSQL rows need TEST_POSTGRES_URL, a server on which a scratch database may be made.
"""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from time import perf_counter, time

import aiosqlite
import asyncpg

from benchmarks.hall import POSTGRES, open_hall, scratch_postgres, scratch_sqlite
from benchmarks.report import fresh, percentile, report
from bot.events import Person

TABLES = 200
PLAYERS = 4
WORDS = 12  # From each player, one to a message.
BARE_ACTIONS = 4000
ROW = b"x" * 1500  # About the size of a saved table.
HEAD_START = 15  # Seconds in which two workers lay their tables, before both begin.


async def busy_tables(
    url: str, tables: int, name: str = "a", begin_at: float = 0
) -> tuple[int, float, float]:
    """Each player sends a word on getting a receipt. Gives how many, and when they began and ended."""
    async with open_hall(url, name) as hall:
        laid = await asyncio.gather(*(hall.open_table(n, PLAYERS, "timer:600") for n in range(tables + 1)))
        await hall.parlor.tasks.settle()
        (first, *_), people, random = laid[0], [person for table in laid[1:] for person in table], fresh(name)
        await hall.say(first, " ".join(await hall.words_for(first, 60, random)))  # Loads the speller.
        lists = await asyncio.gather(*(hall.words_for(person, WORDS, random) for person in people))

        async def play(person: Person, words: list[str]) -> None:
            for word in words:
                await hall.say(person, word)

        await asyncio.sleep(begin_at - time())
        began = time()
        await asyncio.gather(*map(play, people, lists))
        await hall.parlor.tasks.settle()
        return len(people) * WORDS, began, time()


async def one_dm(url: str, players: int, words: int) -> list[float]:
    """The time from each DM to its receipt, with nothing else going on."""
    took = []
    async with open_hall(url) as hall:
        for number in range(200 // players):
            for person in await hall.open_table(number, players, "timer:60"):
                await hall.parlor.tasks.settle()
                text = ", ".join(await hall.words_for(person, words, fresh(person.id)))
                began = perf_counter()
                await hall.say(person, text)
                took.append(1000 * (perf_counter() - began))
    return took


async def bare_sqlite(url: str) -> float:
    async with aiosqlite.connect(url.removeprefix("sqlite:///")) as database:
        await database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE t (id INTEGER PRIMARY KEY, data BLOB)"
        )
        await database.executemany("INSERT INTO t VALUES (?, ?)", [(n, ROW) for n in range(TABLES)])
        began = perf_counter()
        for n in range(BARE_ACTIONS):
            await database.execute_fetchall("SELECT data FROM t WHERE id = ?", (n % TABLES,))
            await database.execute("UPDATE t SET data = ? WHERE id = ?", (ROW + b"%d" % n, n % TABLES))
            await database.commit()
        return BARE_ACTIONS / (perf_counter() - began)


async def bare_postgres(url: str) -> float:
    database = await asyncpg.connect(url)
    await database.execute("CREATE TABLE t (id integer PRIMARY KEY, data bytea)")
    await database.executemany("INSERT INTO t VALUES ($1, $2)", [(n, ROW) for n in range(TABLES)])
    began = perf_counter()
    for n in range(BARE_ACTIONS):
        async with database.transaction():
            await database.fetchval("SELECT data FROM t WHERE id = $1 FOR UPDATE", n % TABLES)
            await database.execute("UPDATE t SET data = $1 WHERE id = $2", ROW + b"%d" % n, n % TABLES)
    took = perf_counter() - began
    await database.close()
    return BARE_ACTIONS / took


def worker(url: str, name: str, begin_at: float) -> tuple[int, float, float]:
    return asyncio.run(busy_tables(url, TABLES // 2, name, begin_at))


def show(what: str, runs: list[tuple[int, float, float]], bare: float, faster: int | None) -> None:
    actions, began, ended = zip(*runs, strict=True)
    rate = sum(actions) / (max(ended) - min(began))
    report(f"{what}: DMs saved and answered", rate, "/s", ("bare loop", bare), faster=faster)


async def main() -> None:
    for players, words in ((4, 1), (4, 12), (20, 100)):
        with scratch_sqlite() as url:
            took = await one_dm(url, players, words)
        what = f"DM to receipt, median: a list of {words}, a table of {players}"
        report(what, median(took), "ms", under=5, note=f"p95 {percentile(took, 95):.2f}")
    with scratch_sqlite() as url, scratch_sqlite() as other:
        show("SQLite", [await busy_tables(url, TABLES)], await bare_sqlite(other), 2)
    if not POSTGRES:
        print("PostgreSQL: not measured, since TEST_POSTGRES_URL is not set")
        return
    async with scratch_postgres() as url:
        bare = await bare_postgres(url)
        show("PostgreSQL, one worker", [await busy_tables(url, TABLES)], bare, 1)
    async with scratch_postgres() as url:
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            runs = [asyncio.wrap_future(pool.submit(worker, url, name, time() + HEAD_START)) for name in "ab"]
            show("PostgreSQL, two workers", await asyncio.gather(*runs), bare, None)


if __name__ == "__main__":
    asyncio.run(main())
