"""Closing editions, a few attempts at a time, so that a big one holds up no other table.

One scheduled job serves a contest in a server. It is safe to run at any time: it does what is due, and sets
its own timer again. An edition goes through these stages, and stores how far it has got.

- OPEN: past its closing time, it waits for rounds that are still on the clock.
- COUNTING and SETTLING, if the contest `settles_together`: all attempts are tallied, and then each gets its
  points.
- PLACING: each attempt gets its final place.
- TELLING: each player gets their result by DM. From here on, the cards may be shown.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.contests import attempts, editions, opening, seasons, streaks
from bot.contests.attempts import Attempt
from bot.contests.contest import Contest
from bot.contests.editions import Edition
from bot.core import reminders, stranded
from bot.core.job import Job, ScheduledJob
from bot.core.open_table import OpenTable
from bot.scheduling.clock_check import Recurring
from bot.storage.contests import Stage
from bot.support.calendar import DAY_SECONDS
from bot.table.ending import finish

BATCH = 100  # The most attempts that one run of the job deals with.
LAPSED = "lapsed"  # The option that marks a round's table as ended by the close, with its clock stopped.
_SEASON_POINTS = "edition-closed"  # The scheduled job that adds them. Its subject starts with the server.
_WAIT_SECONDS = 5
_UNDELIVERED_SECONDS = 120  # How long after the close a round may go on waiting for its cards to arrive.


def jobs_of(contest: Contest[Any]) -> Mapping[str, ScheduledJob]:
    """The scheduled jobs that this contest needs."""
    longest_wait = contest.period.seconds if contest.period else DAY_SECONDS
    return {
        contest.name: Recurring(partial(_advance, contest), longest_wait),
        _forget_name(contest): partial(_forget, contest),
        streaks.check_name(contest): partial(streaks.check_uptime, contest),
        _SEASON_POINTS: lambda job, subject: seasons.catch_up(job, subject.partition(" ")[0]),
    }


async def record(job: Job, contest: Contest[Any], edition: Edition, attempt: Attempt) -> None:
    """Saves an attempt whose score has changed. That may close its edition, or call for new places."""
    await attempts.save(job.connection, attempt)
    if edition.by_invitation:
        job.outdated += _people(await attempts.batch(job.connection, edition, "", BATCH))
    if edition.stage >= Stage.PLACING:
        await editions.change(job.connection, edition, stage=Stage.PLACING, done_up_to="", quiet=True)
        await opening.set_timer(job, contest, edition.server)
    elif edition.by_invitation and await contest.is_complete(job, edition):
        await close_early(job, contest, edition)


async def close_early(job: Job, contest: Contest[Any], edition: Edition) -> None:
    await editions.change(job.connection, edition, closes_at=min(job.now, edition.closes_at))
    await opening.set_timer(job, contest, edition.server)


async def results_pending(job: Job, contest: Contest[Any], server: str) -> bool:
    """Whether an edition has ended whose points and places are not final yet."""
    edition = await editions.next_to_close(job.connection, server, contest.name)
    return bool(edition and not edition.is_open(job.now) and not edition.is_settled)


async def _advance(contest: Contest[Any], job: Job, server: str) -> None:
    await opening.latest(job, contest, server)  # Corrects the dates of any that a wrong clock opened.
    edition = await editions.next_to_close(job.connection, server, contest.name)
    if edition and not edition.is_open(job.now):
        if edition.stage == Stage.OPEN and not await _end_rounds(job, edition):
            await job.schedule(contest.name, server, job.now + _WAIT_SECONDS)
            return
        await _close_some(job, contest, edition)
    again = None if await results_pending(job, contest, server) else await contest.announce(job, server)
    await opening.set_timer(job, contest, server, again)


async def _end_rounds(job: Job, edition: Edition) -> bool:
    """Ends the rounds whose clocks are stopped, and says whether that leaves none open."""
    all_over, ended = True, 0
    for table_id in await attempts.open_rounds(job.connection, edition):
        table = await job.tables.get(table_id)
        if table is None or table.over:
            continue
        if stranded.is_stranded(table):
            await stranded.close(job, table)
            continue
        given_up = not table.timed or job.now > edition.closes_at + _UNDELIVERED_SECONDS
        if table.deadline is None and given_up and ended < BATCH:
            table.options[LAPSED] = True
            await finish(job.track(OpenTable[Any](job, table)))
            ended += 1
        else:
            all_over = False
    return all_over


async def _close_some(job: Job, contest: Contest[Any], edition: Edition) -> None:
    """Takes the edition through as many stages as one batch has room for."""
    if edition.stage == Stage.OPEN:
        edition = replace(edition, stage=Stage.COUNTING if contest.settles_together else Stage.PLACING)
    room = BATCH
    while room and edition.stage < Stage.CLOSED:
        some = await attempts.batch(job.connection, edition, edition.done_up_to, room)
        if some:
            edition = await _STAGES[edition.stage](job, contest, edition, some)
        if len(some) == room:
            edition = replace(edition, done_up_to=some[-1].person)
        else:
            edition = replace(edition, stage=edition.stage + 1, done_up_to="")
        room -= len(some)
    first_close = edition.stage == Stage.CLOSED and edition.closed_at is None
    edition = await editions.change(
        job.connection,
        edition,
        stage=edition.stage,
        done_up_to=edition.done_up_to,
        tally=edition.tally,
        closed_at=job.now if first_close else edition.closed_at,
    )
    if first_close:
        await contest.closed(job, edition)
        await job.schedule(_forget_name(contest), edition.server, job.now)
    if edition.stage == Stage.CLOSED and contest.period:
        await job.schedule(_SEASON_POINTS, edition.server, job.now)


def tally_of(edition: Edition) -> Counter[str]:
    """How many attempts hold each thing that the contest has `tallied`."""
    return Counter(json.decode(edition.tally or b"{}", type=dict[str, int]))


async def _count(job: Job, contest: Contest[Any], edition: Edition, some: Sequence[Attempt]) -> Edition:
    tally = tally_of(edition)
    for rounds in (await attempts.rounds_by_person(job.connection, edition, _people(some))).values():
        tally.update(set(contest.tallied(rounds)))
    return replace(edition, tally=json.encode(dict(tally)))


async def _settle(job: Job, contest: Contest[Any], edition: Edition, some: Sequence[Attempt]) -> Edition:
    rounds = await attempts.rounds_by_person(job.connection, edition, _people(some))
    settled = await contest.settle(
        job, edition, {each: rounds[each.person] for each in some}, tally_of(edition)
    )
    await attempts.save(job.connection, *(replace(each, merit=each.points) for each in settled))
    return edition


async def _place(job: Job, _contest: Contest[Any], edition: Edition, some: Sequence[Attempt]) -> Edition:
    await attempts.save(
        job.connection, *attempts.placed(some, await attempts.places(job.connection, edition))
    )
    return edition


async def _tell(job: Job, contest: Contest[Any], edition: Edition, some: Sequence[Attempt]) -> Edition:
    job.outdated += _people(some)
    if not edition.quiet and (placed := [attempt for attempt in some if attempt.place]):
        await reminders.send(
            job, contest.results_kind, edition.server, await contest.results(job, edition, placed)
        )
    return edition


_STAGES = {Stage.COUNTING.value: _count, Stage.SETTLING: _settle, Stage.PLACING: _place, Stage.TELLING: _tell}


async def _forget(contest: Contest[Any], job: Job, server: str) -> None:
    kept = contest.rounds_kept_days * DAY_SECONDS, contest.deal_kept_days * DAY_SECONDS
    if due := await editions.forget(job.connection, server, contest.name, job.now, *kept):
        await job.schedule(_forget_name(contest), server, due)


def _forget_name(contest: Contest[Any]) -> str:
    return f"{contest.name}-forget"


def _people(some: Sequence[Attempt]) -> list[str]:
    return [attempt.person for attempt in some]
