"""Warns those who ask for it that a streak or an unfinished try is about to lapse.

One scheduled job serves a server, for as long as anyone there wants these. It looks at each person once for
each day or week, at a time when they are awake, and sends one DM for all that they have at stake.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import batched
from typing import Any

from msgspec.structs import replace

from bot.chat.screen import Line, Screen, Time, bold, rows_of
from bot.contests import attempts, languages, opening, streaks
from bot.contests.contest import Contest, contests_of
from bot.contests.editions import Edition
from bot.contests.periods import Weekly
from bot.core import reminders
from bot.core.job import Job, ScheduledJob
from bot.core.reminders import ReminderKind
from bot.rankings.records import in_language
from bot.scheduling.clock_check import Recurring
from bot.storage import seen
from bot.storage.people import reminders as stored
from bot.support.calendar import DAY_SECONDS
from games.words.language import is_installed

_NAME = "lapses"
_HOUR = 3600
_DAILY_NOTICE, _WEEKLY_NOTICE = 5 * _HOUR, 18 * _HOUR  # Such as 19:00, and 15:00 on the day before.
_SHORTEST_STREAK = 2  # One play is not yet a streak that anyone minds losing.
_BATCH = 25  # The most people that one run of the job looks at.
_KEYS_A_QUERY = 500


async def schedule_check(job: Job, server: str) -> None:
    """Schedules the server's job. Call it when someone asks for these reminders, or gives their zone."""
    await job.schedule(_NAME, server, job.now)


async def _warn(job: Job, server: str) -> None:
    people = await stored.choosers(job.connection, server, ReminderKind.STREAK)
    if not people:
        return
    zones = await reminders.zones_of(job, server, people)
    due: dict[str, dict[str, Contest[Any]]] = defaultdict(dict)  # By person, then mark.
    later = [job.now + DAY_SECONDS]
    for contest in contests_of(job.services).values():
        if contest.period is None:
            continue
        edition = await opening.peek(job, contest, server)
        later.append(edition.closes_at)
        notice = _WEEKLY_NOTICE if isinstance(contest.period, Weekly) else _DAILY_NOTICE
        moments = {zone: _awake_by(edition.closes_at - notice, zone) for zone in set(zones.values())}
        later += moments.values()
        for person, zone in zones.items():
            if moments[zone] <= job.now:
                due[person][f"{person} warned {server} {contest.name} {edition.day}"] = contest

    marks = [mark for own in due.values() for mark in own]
    done = {
        mark
        for some in batched(marks, _KEYS_A_QUERY, strict=False)
        for mark in await seen.marked(job.connection, some)
    }
    waiting = sorted(person for person, own in due.items() if own.keys() - done)
    for person in waiting[:_BATCH]:
        fresh = await seen.mark(job.connection, list(due[person]), job.now)
        await _tell(job, server, person, [each for mark, each in due[person].items() if mark in fresh])
    await job.schedule(
        _NAME, server, job.now if len(waiting) > _BATCH else min(at for at in later if at > job.now)
    )


def _awake_by(latest: float, zone: str) -> float:
    """That time, or if it is at night or just before, an hour or two before the night begins."""
    while reminders.is_night(latest, zone) or reminders.is_night(latest + _HOUR, zone):
        latest -= _HOUR
    return latest


async def _tell(job: Job, server: str, person: str, contests: list[Contest[Any]]) -> None:
    lines: list[Line] = []
    buttons = []
    for contest in contests:
        for code in filter(is_installed, await languages.in_use(job, contest, server)):
            edition = await opening.peek(job, contest, server, code)
            title = f"{contest.title}{in_language(code)}"
            if line := await _at_stake(job, contest, edition, person):
                lines.append((bold(title[0].upper() + title[1:]), *line))
                buttons.append(replace(contest.play_button(edition), label=f"Play {title}"))
    if lines:
        await reminders.send(
            job,
            ReminderKind.STREAK,
            server,
            {person: Screen(body=lines, buttons=rows_of(buttons))},
            until=job.now,
        )


async def _at_stake(job: Job, contest: Contest[Any], edition: Edition, person: str) -> Line | None:
    """What follows the contest's title."""
    assert contest.period
    closes = Time(edition.closes_at)
    if attempt := await attempts.get(job.connection, edition, person):
        return None if attempt.finished else (": your try is unfinished, and play closes ", closes, ".")
    streak = await streaks.of(job, contest, edition.server, person, edition.language)
    if streak < _SHORTEST_STREAK:
        return None
    return f": your {streak}-{contest.period.unit} streak ends ", closes, ", unless you play."


SCHEDULED_JOBS: Mapping[str, ScheduledJob] = {_NAME: Recurring(_warn, DAY_SECONDS)}
