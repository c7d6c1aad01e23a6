"""Two workers beside one on PostgreSQL, and a slow job in another server: `python -m benchmarks.workers`.

It needs TEST_POSTGRES_URL, a server on which a scratch database may be made.
"""

import asyncio
from itertools import count
from os import process_cpu_count
from statistics import fmean
from time import perf_counter, process_time, time

import asyncpg
from sqlalchemy import func, select

from benchmarks.harness.hall import POSTGRES, Hall, open_hall, scratch_postgres
from benchmarks.harness.report import fresh, report
from benchmarks.throughput import apart
from bot.chat.platform import Post
from bot.core.job import Job
from bot.core.open_table import OpenTable

PLAYERS = 4
WORDS = 3  # From each player, one to a message.
AT_ONCE = 20  # Games that each worker is being sent events for.
HEAD_START = 5  # Seconds in which the workers start.
WARM_UP = 15  # By then the first games' last deadlines are firing.
SECONDS = 15
SLOW_SECONDS = 3
_SAMPLE_SECONDS = 0.05
_WAITING_FOR_A_LOCK = (
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


async def play(hall: Hall, number: int) -> None:
    """A game of one round in a server of its own: 9 commands and 12 DMs. Two deadlines then end it."""
    people = await hall.open_table(number, PLAYERS, "rounds:1")

    async def fitting(job: Job) -> list[str]:
        open_table = OpenTable(job, await job.tables.of_person(people[0].id))
        return open_table.state.judge(open_table.lexicon).familiar()

    words, random = (
        await hall.parlor.engine.run(fitting, person=people[0].id, shared_lock=True),
        fresh(number),
    )
    for _ in range(WORDS):
        await asyncio.gather(*(hall.dm(person, random.choice(words)) for person in people))
    for person in people:
        await hall.ask(person, "wow done", hall.platform.channel_id(f"{hall.name}{number}"))


async def games_ended(url: str, name: str, begin_at: float) -> tuple[set[str], float]:
    """The tables whose podiums this worker sent while it was timed, and the CPU seconds that it used."""
    async with open_hall(url, name) as hall:
        numbers, ended, since = count(), set[str](), begin_at + WARM_UP

        def watch(post: Post) -> None:
            is_podium = any(
                button.action.endswith(" leaderboard") for row in post.screen.buttons for button in row
            )
            if is_podium and time() >= since:
                ended.add(post.table)

        async def keep_playing() -> None:
            while time() < since + SECONDS:
                await play(hall, next(numbers))

        hall.platform.watch = watch
        await asyncio.sleep(begin_at - time())
        playing = asyncio.gather(*(keep_playing() for _ in range(AT_ONCE)))
        await asyncio.sleep(since - time())
        cpu = process_time()
        await asyncio.sleep(since + SECONDS - time())
        in_time = set(ended), process_time() - cpu
        await playing
        return in_time


async def lock_waits(url: str, since: float) -> float:
    """How many transactions are waiting for a lock, on average."""
    connection, samples = await asyncpg.connect(url), []
    await asyncio.sleep(since - time())
    while time() < since + SECONDS:
        samples.append(await connection.fetchval(_WAITING_FOR_A_LOCK))
        await asyncio.sleep(_SAMPLE_SECONDS)
    await connection.close()
    return fmean(samples)


async def games_a_second(workers: str) -> tuple[float, str]:
    """With a new game always waiting. Also says where each worker's time went."""
    async with scratch_postgres() as url:
        async with open_hall(url):  # Makes the schema.
            begin_at = time() + HEAD_START
        playing = asyncio.gather(*(apart(games_ended, url, name, begin_at) for name in workers))
        waiting = await lock_waits(url, begin_at + WARM_UP) / len(workers)
        ended, cpu = zip(*await playing, strict=True)
    spent = f"{fmean(cpu) / SECONDS:.0%} of a core and {waiting:.0%} of its time on locks"
    return len(set().union(*ended)) / SECONDS, spent


async def slowest_beside_a_slow_job() -> float:
    """In ms, of the commands and DMs of one server, while a job of another keeps the database waiting."""
    async with scratch_postgres() as url, open_hall(url) as hall:
        (held_up, *_), (free, *_) = [await hall.open_table(number, PLAYERS, "") for number in range(2)]
        await hall.say(free, "start")
        sleep = select(func.pg_sleep(SLOW_SECONDS))
        slow = hall.parlor.engine.run(lambda job: job.connection.execute(sleep), person=held_up.id)
        waiting, took = asyncio.ensure_future(hall.dm(held_up, "start")), []
        while not slow.done():
            began = perf_counter()
            await (hall.dm(free, "start") if len(took) % 2 else hall.ask(free, "wow status", "#a1"))
            took.append(1000 * (perf_counter() - began))
            await asyncio.sleep(0.02)
        await waiting
        return max(took)


async def main() -> None:
    if not POSTGRES:
        print("PostgreSQL: not measured, since TEST_POSTGRES_URL is not set")
        return
    what = f"Slowest answer in one server, during a {SLOW_SECONDS} s job in another"
    report(what, await slowest_beside_a_slow_job(), "ms", under=250)
    (one, alone), (two, each) = await games_a_second("a"), await games_a_second("ab")
    what = "Two workers: games of commands, DMs and deadlines"
    note = (
        f"{process_cpu_count()} cores, shared with PostgreSQL; one worker spends {alone}, each of two {each}"
    )
    report(what, two, "/s", ("one worker", one), faster=1.7, note=note)


if __name__ == "__main__":
    asyncio.run(main())
