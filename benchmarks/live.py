"""2,000 live tables beside 200, on the real clock. At each, four people send a word every 5 seconds."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import process_time, time

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.hall import open_hall, scratch_sqlite
from benchmarks.harness.memory import memory
from benchmarks.harness.report import percentile, report

FEW, MANY = 200, 2000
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


async def live(tables: int) -> tuple[float, ...]:
    """A figure for each of the rows."""
    with scratch_sqlite() as url:
        async with open_hall(url) as hall:
            crowd = Crowd(hall, PACE)
            crowd.gather(tables, SECONDS)
            await asyncio.sleep(crowd.since - time())
            used, began = process_time(), time()
            await asyncio.sleep(crowd.until - time())
            busy = (process_time() - used) / (time() - began)
            while crowd.overdue() and time() < crowd.until + 60:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            await hall.parlor.engine.run(lambda _: asyncio.sleep(0))  # Behind every word still queued.
            await asyncio.sleep(1)
            late = crowd.channels + crowd.overdue()
            waits = (
                percentile(crowd.receipts, 50),
                percentile(crowd.receipts, 99),
                percentile(late, 50),
                max(late),
            )
            costs = memory(peak=True), 1000 * busy / tables, crowd.words / SECONDS, crowd.unanswered()
            return *(1000 * wait for wait in waits), *costs


def run(tables: int) -> tuple[float, ...]:
    return asyncio.run(live(tables))


def main() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        few, many = pool.map(run, (FEW, MANY))
    for (what, unit, target), ours, baseline in zip(ROWS, many, few, strict=True):
        beside = (f"{FEW} tables", baseline) if baseline else None
        report(f"{MANY:,} tables: {what}", ours, unit, beside, **target)


if __name__ == "__main__":
    main()
