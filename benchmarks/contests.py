"""Playing apart: what it costs on Discord, and what closing a day does to the tables that are live.

Midnight is brought forward by moving the editions' closing time. The clock is the real one.
"""

import asyncio
from functools import partial
from itertools import cycle
from random import Random
from time import process_time, time

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import func, select, update

from benchmarks.calls import made
from benchmarks.harness.crowd import Crowd
from benchmarks.harness.hall import Hall, open_hall, scratch_sqlite
from benchmarks.harness.report import fresh, percentile, report
from benchmarks.harness.rigs import S_AND_T, opened
from bot.contests import attempts, opening
from bot.contests.attempts import Attempt
from bot.contests.contest import contests_of
from bot.core.job import Job
from bot.hosts.wow.apart.lists import flip_of
from bot.hosts.wow.apart.screens import NAME
from bot.scheduling import bookings
from bot.scheduling.bookings import Booking
from bot.storage.contests import Stage, attempt_rounds, editions
from bot.storage.schema import scheduled_jobs
from games.wow.judge import Judge
from tests.rigs.discord import DiscordRig

PLAYERS = 5000
SERVERS, PLAYERS_A_SERVER = 2500, 3
LIVE_TABLES, PACE, SECONDS = 200, 5, 30
WORDS_A_ROUND = 10


def by_form(name: str, words: str, rounds: int) -> str:
    presses = (
        f"{name} press: Start round\n{name} press: Enter words\n{name} form: {words}\n{name} press: Done"
    )
    return f"{presses}\nwait 3\n" * rounds


async def calls() -> None:
    """Each game is played twice, and the second counts, since the first also opens the DMs."""
    games = {  # With its posts: none; or the invitation, the result to each, and the line in the channel.
        "daily": (f"ann: /wow daily\n{by_form('ann', 'start street', 3)}wait 86400", 0),
        "duel": (
            f"ann: /wow duel opponent:@bob\n{by_form('ann', 'start street', 4)}"
            f"bob press: Accept\n{by_form('bob', 'start', 4)}wait 10",
            4,
        ),
    }
    for name, (script, posts) in games.items():
        async with opened(DiscordRig, S_AND_T) as rig:
            await rig.play(script)
            before = made(rig).total()
            await rig.play(script)
            spent = made(rig).total() - before
        what = f"Discord: {name} by buttons and forms, calls beyond its posts"
        report(what, spent - posts, "calls", under=1, note=f"{posts} posts")


async def fill(server: str, players: int, random: Random, job: Job) -> None:
    """Turns the post on, and stores today's attempts as if they had been played."""
    contest = contests_of(job.services)[NAME]
    day = await opening.current(job, contest, server)
    await bookings.save(job.connection, Booking(server, NAME, 0, 0, "UTC", f"#{server}", str(day.day)))
    played, rounds = [], []
    for player in range(players):
        person, total = f"@{server}-{player}", 0
        key = {"server": server, "contest": NAME, "edition": day.number, "person": person, "day": day.day}
        for number, cards in enumerate(contest.deal_of(day), 1):
            judge = Judge(job.services.lexicon, flip_of(cards))
            words = judge.verdicts(dict.fromkeys(random.choices(judge.familiar(), k=WORDS_A_ROUND)), {})
            words = [word for word in words if word.points]
            total += (points := sum(word.points for word in words))
            rounds.append(
                key | {"number": number, "cards": cards, "points": points, "play": json.encode(words)}
            )
        attempt = Attempt(**key, name=f"Player {player}", rounds=3, finished=True, streak=1)
        played.append(replace(attempt, points=total, merit=total))
    await attempts.save(job.connection, *played)
    await job.connection.execute(attempt_rounds.insert(), rounds)


async def midnight_at(at: float, job: Job) -> None:
    await job.connection.execute(update(editions).where(editions.c.contest == NAME).values(closes_at=at))
    await job.connection.execute(update(scheduled_jobs).where(scheduled_jobs.c.name == NAME).values(due=at))
    job.dues.append(at)


async def closed(hall: Hall) -> int:
    query = select(func.count()).where(editions.c.stage == Stage.CLOSED)
    return await hall.parlor.engine.run(lambda job: job.connection.scalar(query))


async def big_day() -> None:
    with scratch_sqlite() as url:
        async with open_hall(url) as hall:
            random, run = fresh("big day"), hall.parlor.engine.run
            await run(partial(fill, "big", PLAYERS, random))
            people = [
                person for number in range(20) for person in await hall.open_table(number, 4, "timer:120")
            ]
            await asyncio.sleep(1)
            words = {person: (await hall.words_for(person, 1, random))[0] for person in people}
            posted = asyncio.Event()
            hall.platform.watch = lambda post: post.to == "#big" and posted.set()
            await run(partial(midnight_at, began := time()))
            waits = []
            for person in cycle(people):
                if posted.is_set():
                    break
                sent = time()
                await hall.say(person, words[person])
                waits.append(1000 * (time() - sent))
                await asyncio.sleep(0.02)
            what = f"Closing a day of {PLAYERS:,}"
            report(f"{what}: another table's word to receipt, median", percentile(waits, 50), "ms")
            report(f"{what}: another table's word to receipt, worst", max(waits), "ms", under=100)
            report(f"{what}: midnight to the post", time() - began, "s")


async def midnight() -> None:
    with scratch_sqlite() as url:
        async with open_hall(url) as hall:
            random, run = fresh("midnight"), hall.parlor.engine.run
            for number in range(SERVERS):
                await run(partial(fill, f"s{number}", PLAYERS_A_SERVER, random))
            crowd = Crowd(hall, PACE)
            crowd.gather(LIVE_TABLES, SECONDS)
            await run(partial(midnight_at, crowd.since))
            await asyncio.sleep(crowd.since - time())
            used = process_time()
            while await closed(hall) < SERVERS:  # noqa: ASYNC110
                await asyncio.sleep(1)
            took, used = time() - crowd.since, process_time() - used
            await asyncio.sleep(max(crowd.until - time(), 0) + 1)
            late = [1000 * each for each in crowd.channels + crowd.overdue()]
            what = f"Midnight in {SERVERS:,} servers"
            report(f"{what}: flips and reveals late by, median", percentile(late, 50), "ms")
            report(f"{what}: flips and reveals late by, worst", max(late), "ms", under=250)
            report(f"{what}: word to receipt, p99", 1000 * percentile(crowd.receipts, 99), "ms")
            report(f"{what}: until every day is closed", took, "s", note=f"{used:.0f} s of processor time")


async def main() -> None:
    await calls()
    await big_day()
    await midnight()


if __name__ == "__main__":
    asyncio.run(main())
