"""Thousands of live tables beside 200, on the real clock, with the players in another process.

At each table, four people send a word every 5 seconds.
"""

import asyncio
import gc
import os
import socket
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import time

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.hall import open_hall, scratch_sqlite
from benchmarks.harness.memory import memory
from benchmarks.harness.remote import RemoteParlor, serve
from benchmarks.harness.report import percentile, report

FEW, MANY = 200, (2000, 5000)
PACE = 5
SECONDS = 20  # The tables are at every stage of a round, so this sees a quarter of them flip or reveal.

ROWS = (
    ("word to receipt, median", "ms", {}),
    ("word to receipt, p99", "ms", {"under": 50}),
    ("flips and reveals late by, median", "ms", {}),
    ("flips and reveals late by, worst", "ms", {"under": 250}),
    ("peak memory", "MB", {"under": 300}),
    ("processor time for each table, each second", "ms", {"within": 1.1}),
    ("words sent", "a sec", {}),
    ("words never answered", "words", {"under": 1}),
)


async def play(end: socket.socket, tables: int, bot: int) -> tuple[float, ...]:
    """A figure for each of the rows. `bot` is the id of its process."""
    parlor = RemoteParlor()
    crowd = Crowd(await parlor.connect(end), PACE)
    gc.disable()  # The players' own pauses would count against the bot.
    await crowd.fill_lobbies(tables)
    crowd.gather(tables, SECONDS)
    await asyncio.sleep(crowd.since - time())
    used, began = processor_seconds(bot), time()
    await asyncio.sleep(crowd.until - time())
    busy = (processor_seconds(bot) - used) / (time() - began)
    while (crowd.overdue() or parlor.unsaved) and time() < crowd.until + 60:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    await asyncio.sleep(1)
    late = crowd.channels + crowd.overdue()
    waits = percentile(crowd.receipts, 50), percentile(crowd.receipts, 99), percentile(late, 50), max(late)
    unanswered = crowd.unanswered() + len(parlor.unsaved)
    costs = memory(bot, peak=True), 1000 * busy / tables, crowd.words / SECONDS, unanswered
    return *(1000 * wait for wait in waits), *costs


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def players(end: socket.socket, tables: int, bot: int) -> tuple[float, ...]:
    return asyncio.run(play(end, tables, bot))


async def live(tables: int) -> tuple[float, ...]:
    ours, theirs = socket.socketpair()
    with scratch_sqlite() as url, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        async with open_hall(url) as hall:
            hall.parlor.tasks.spawn(serve(hall, ours))
            return await asyncio.wrap_future(pool.submit(players, theirs, tables, os.getpid()))


def run(tables: int) -> tuple[float, ...]:
    return asyncio.run(live(tables))


def main() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        few, *others = pool.map(run, (FEW, *MANY))
    for tables, figures in zip(MANY, others, strict=True):
        for (what, unit, target), ours, baseline in zip(ROWS, figures, few, strict=True):
            beside = (f"{FEW} tables", baseline) if baseline else None
            report(f"{tables:,} tables: {what}", ours, unit, beside, **target)


if __name__ == "__main__":
    main()
