"""A simulated month of all three games and the weekly challenge, to show that nothing piles up."""

import asyncio
import gc
from random import Random

from sqlalchemy import func, select, text

from benchmarks.hall import Hall, open_hall, scratch_sqlite, sitting_of
from benchmarks.memory import memory
from benchmarks.players import play_step
from benchmarks.report import fresh, report
from bot.clock import ManualClock
from bot.events import Person
from bot.storage.schema import results
from bot.timers import DAY
from bot.work import Work
from tests.rigs.base import START

DAYS = 30
SETTLED = 9  # Finished tables are kept for a week. This is the same day of the week as the last.
PEOPLE = [Person(f"@{number}", f"Player {number}") for number in range(12)]
CHANNEL = "#games"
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
        while sitting := await sitting_of(self._hall.parlor, host.id):
            await play_step(
                sitting, lambda s, line: self._dm(Person(s.id, s.name), line), self.wait, self._random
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


async def sizes(work: Work) -> tuple[dict[str, int], dict[str, int]]:
    """The bytes of each table with its indexes, and how many results each game has."""
    by_table = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1"
    played = select(results.c.game, func.count()).group_by(results.c.game)
    return tuple([dict((await work.connection.execute(query)).all()) for query in (text(by_table), played)])


async def main() -> None:
    clock, marks = ManualClock(START), []
    with scratch_sqlite() as url:
        async with open_hall(url, clock=clock) as hall:
            club = Club(hall, clock, fresh())
            await hall.ask(PEOPLE[0], "woker weekly on", CHANNEL)
            for day in range(1, DAYS + 1):
                await club.day(day)
                await club.wait(START + day * DAY - clock.now() + 1)
                if day in (SETTLED, DAYS):
                    gc.collect()
                    marks.append((memory(), len(gc.get_objects()), *await hall.parlor.engine.run(sizes)))
    (rss, objects, stored, played), (last_rss, last_objects, last_stored, last_played) = marks
    print(f"Results saved in {DAYS} days:", ", ".join(f"{game} {n}" for game, n in last_played.items()))
    then, now = f"day {SETTLED}", f"day {DAYS}:"
    report(f"{now} memory", last_rss, "MB", (then, rss), within=1.1)
    report(f"{now} Python objects", last_objects, "", (then, objects), within=1.1)
    history = last_stored.pop("results") - stored.pop("results")
    growth = sorted(((last_stored[name] - size, name) for name, size in stored.items()), reverse=True)
    grown = "grown most: " + ", ".join(f"{name} {size // 1000} kB" for size, name in growth[:4])
    kept, last_kept = sum(stored.values()) / 1000, sum(last_stored.values()) / 1000
    report(f"{now} database, past results aside", last_kept, "kB", (then, kept), within=1.1, note=grown)
    each = history / (sum(last_played.values()) - sum(played.values()))
    report("past results, for each player of each game", each, "bytes")


if __name__ == "__main__":
    asyncio.run(main())
