"""Saved and answered DMs, beside a bare loop that plays no game: `python -m benchmarks.throughput`.

The PostgreSQL rows need TEST_POSTGRES_URL, a server on which a scratch database may be made.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from multiprocessing import get_context
from statistics import median, median_low
from time import perf_counter, time
from typing import Any

import aiosqlite
import asyncpg

from benchmarks.harness.hall import POSTGRES, open_hall, scratch_postgres, scratch_sqlite
from benchmarks.harness.report import fresh, percentile, report
from bot.chat.events import Person

ROUNDS = 5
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
        await asyncio.gather(*map(play, people, lists, strict=False))
        await hall.parlor.tasks.settle()
        ended = time()
        if begin_at:  # A worker that left now would set the other catching up, inside the other's timing.
            await asyncio.sleep(ended - began)
        return len(people) * WORDS, began, ended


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


@asynccontextmanager
async def bare_database(url: str) -> AsyncIterator[aiosqlite.Connection]:
    """One row for each table, as durable as the bot's."""
    async with aiosqlite.connect(url.removeprefix("sqlite:///")) as database:
        await database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE t (id INTEGER PRIMARY KEY, data BLOB)"
        )
        await database.executemany("INSERT INTO t VALUES (?, ?)", [(n, ROW) for n in range(TABLES)])
        await database.commit()
        yield database


async def bare_sqlite(url: str) -> float:
    async with bare_database(url) as database:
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


async def on_sqlite() -> tuple[float, float]:
    with scratch_sqlite() as url, scratch_sqlite() as other:
        return rate(await busy_tables(url, TABLES)), await bare_sqlite(other)


async def on_postgres() -> tuple[float, float]:
    async with scratch_postgres() as url:
        return rate(await busy_tables(url, TABLES)), await bare_postgres(url)


async def apart[T](measure: Callable[..., Coroutine[Any, Any, T]], *arguments: object) -> T:
    """In a new process, which remembers no word that an earlier round has judged."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return await asyncio.wrap_future(pool.submit(_run, measure, *arguments))


def _run[T](measure: Callable[..., Coroutine[Any, Any, T]], *arguments: object) -> T:
    return asyncio.run(measure(*arguments))


def rate(*workers: tuple[int, float, float]) -> float:
    actions, began, ended = zip(*workers, strict=True)
    return sum(actions) / (max(ended) - min(began))


def show(what: str, rounds: list[tuple[float, float]], faster: int | None) -> None:
    """Of the round whose ratio is the median."""
    ratios = [ours / bare for ours, bare in rounds]
    ours, bare = rounds[ratios.index(median_low(ratios))]
    spread = f"{len(rounds)} rounds, {min(ratios):.2f} to {max(ratios):.2f} times" if len(rounds) > 1 else ""
    report(f"{what}: DMs saved and answered", ours, "/s", ("bare loop", bare), faster=faster, note=spread)


async def main() -> None:
    for players, words in ((4, 1), (4, 12), (20, 100)):
        with scratch_sqlite() as url:
            took = await one_dm(url, players, words)
        what = f"DM to receipt, median: a list of {words}, a table of {players}"
        report(what, median(took), "ms", under=5, note=f"p95 {percentile(took, 95):.2f}")
    show("SQLite", [await apart(on_sqlite) for _ in range(ROUNDS)], 2)
    if not POSTGRES:
        print("PostgreSQL: not measured, since TEST_POSTGRES_URL is not set")
        return
    show("PostgreSQL, one worker", [await apart(on_postgres) for _ in range(ROUNDS)], 1)
    async with scratch_postgres() as url:
        halves = (apart(busy_tables, url, TABLES // 2, name, time() + HEAD_START) for name in "ab")
        together = rate(*await asyncio.gather(*halves))
        show("PostgreSQL, two workers", [(together, await bare_postgres(url))], None)


if __name__ == "__main__":
    asyncio.run(main())
