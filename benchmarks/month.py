"""A simulated month of all three games and the weekly challenge, to show that nothing piles up."""

import asyncio
import gc
from collections.abc import Collection
from multiprocessing import active_children
from random import Random
from typing import NamedTuple

from sqlalchemy import func, select, text

from benchmarks.harness.hall import Hall, open_hall, scratch_sqlite, sitting_of
from benchmarks.harness.memory import memory
from benchmarks.harness.players import play_step
from benchmarks.harness.report import fresh, report
from bot.chat.events import Person
from bot.core.job import Job
from bot.runtime.pruning import DAY
from bot.storage.schema import results
from bot.support.clock import ManualClock
from bot.support.searches import SearchPool
from tests.rigs.base import START

DAYS = 30
SETTLED = 9  # Finished tables are kept for a week. This is the same day of the week as the last.
PEOPLE = [Person(f"@{number}", f"Player {number}") for number in range(12)]
CHANNEL = "#games"
KEPT_LONGER = ("editions", "attempts", "attempt_rounds")
TABLES = ("wow start quick", "woker start hands:3", "woker start betting hands:1")


class Club:
    def __init__(self, hall: Hall, clock: ManualClock, random: Random) -> None:
        self._hall, self._clock, self._random = hall, clock, random

    async def wait(self, seconds: float) -> None:
        await self._clock.advance(seconds, self._hall.parlor.tasks.settle)

    async def ask(self, person: Person, line: str) -> None:
        await self._hall.ask(person, line, CHANNEL)
        await self.wait(1)

    async def day(self, number: int) -> None:
        for start in TABLES:
            await self._table(start, *self._random.sample(PEOPLE, 4))
        await self._wrummy(self._random.choice(PEOPLE))
        await self._challenge(PEOPLE[number % 7])

    async def _table(self, start: str, host: Person, *guests: Person) -> None:
        game = start.split()[0]
        await self.ask(host, start)
        for guest in guests:
            await self.ask(guest, f"{game} join")
        await self.ask(host, f"{game} go")
        while open_table := await sitting_of(self._hall.parlor, host.id):
            await play_step(
                open_table, lambda s, line: self._dm(Person(s.id, s.name), line), self.wait, self._random
            )
        await self.ask(host, f"{game} leaderboard")

    async def _wrummy(self, person: Person) -> None:
        await self.ask(person, "wrummy daily")
        for line in (await sitting_of(self._hall.parlor, person.id)).state.game.proof:
            await self._dm(person, line)

    async def _challenge(self, person: Person) -> None:
        for _ in range(5):
            await self.ask(person, "challenge deal")
            await self._dm(person, "at to in on tea !done")
            await self.wait(5)

    async def _dm(self, person: Person, line: str) -> None:
        await self._hall.dm(person, line)
        await self.wait(0)


class Mark(NamedTuple):
    memory: float
    objects: int
    stored: dict[str, int]  # The bytes of each table, with its indexes.
    played: dict[str, int]  # How many results each game has.

    def size(self, tables: Collection[str]) -> float:
        return sum(self.stored[name] for name in tables) / 1000


async def mark(job: Job) -> Mark:
    by_table = text("SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1")
    by_game = select(results.c.game, func.count()).group_by(results.c.game)
    stored, played = [dict((await job.connection.execute(query)).all()) for query in (by_table, by_game)]
    gc.collect()
    return Mark(memory(), len(gc.get_objects()), stored, played)


def show(then: Mark, now: Mark) -> None:
    print(f"Results saved in {DAYS} days:", ", ".join(f"{game} {n}" for game, n in now.played.items()))
    what, day = f"day {DAYS}:", f"day {SETTLED}"
    report(f"{what} memory", now.memory, "MB", (day, then.memory), within=1.1)
    report(
        f"{what} Python objects",
        now.objects,
        "",
        (day, then.objects),
        note="caches of words are still filling",
    )
    rest = now.stored.keys() - {"results", *KEPT_LONGER}
    report(f"{what} database, history aside", now.size(rest), "kB", (day, then.size(rest)), within=1.1)
    grown = now.size(KEPT_LONGER) - then.size(KEPT_LONGER)
    report("history that is kept for 8 weeks or more, each day", grown / (DAYS - SETTLED), "kB")
    grown = now.stored["results"] - then.stored["results"]
    added = sum(now.played.values()) - sum(then.played.values())
    report("results, kept until erased, for each player of a game", grown / added, "bytes")


async def main() -> None:
    clock, marks = ManualClock(START), []
    with scratch_sqlite() as url:
        async with open_hall(url, clock=clock) as hall:
            hall.parlor._searcher = SearchPool()  # As on the real clock.
            club = Club(hall, clock, fresh())
            await hall.ask(PEOPLE[0], "woker weekly on", CHANNEL)
            for day in range(1, DAYS + 1):
                await club.day(day)
                await club.wait(START + day * DAY - clock.now() + 1)
                if day in (SETTLED, DAYS):
                    marks.append(await hall.parlor.engine.run(mark))
            show(*marks)
            searchers = [memory(child.pid, peak=True) for child in active_children()]
            report(
                "peak memory of a process for Wrummy's searches",
                max(searchers),
                "MB",
                note="it imports this too",
            )


if __name__ == "__main__":
    asyncio.run(main())
