"""Finding the edition under way, and opening a new one."""

from collections.abc import Mapping
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.chat.events import Value
from bot.commands.word_choice import is_everyday, language_of
from bot.contests import attempts, editions
from bot.contests.contest import Contest
from bot.contests.editions import Edition
from bot.core.job import Job
from bot.core.settings import settings_of
from bot.storage.contests import Stage


async def current(job: Job, contest: Contest[Any], server: str, language: str | None = None) -> Edition:
    """Today's or this week's edition, which is dealt and stored if this is the first need of it.

    With no `language`, it is the one in the server's.
    """
    edition, is_stored = await _under_way(job, contest, server, language)
    return edition if is_stored else await _open(job, contest, edition)


async def peek(job: Job, contest: Contest[Any], server: str, language: str | None = None) -> Edition:
    """As `current`, but an edition that nobody has needed yet is neither dealt nor stored."""
    return (await _under_way(job, contest, server, language))[0]


async def open_for(
    job: Job, contest: Contest[Any], server: str, closes_at: float, words: Mapping[str, Value]
) -> Edition:
    """An edition for only those who are given an attempt at it. It closes early once they have finished.

    `words` are the options that choose its language and words.
    """
    last = await editions.latest(job.connection, server, contest.name)
    today = (await settings_of(job, server)).calendar.today(job.now).toordinal()
    # By the minute, so that a button from before a restore never finds a later edition under its number.
    number = max(int(job.now // 60), last.number + 1 if last else 0)
    edition = Edition(server, contest.name, number, today, job.now, closes_at, by_invitation=True)
    return await _open(
        job, contest, replace(edition, language=language_of(words).code, everyday=is_everyday(words))
    )


async def is_played(job: Job, contest: Contest[Any], server: str) -> bool:
    """Whether anyone has an attempt at an edition under way, in any language."""
    under_way = await editions.closing_with(job.connection, await peek(job, contest, server))
    return any([await attempts.any_at(job.connection, each) for each in under_way])


async def retime(job: Job, contest: Contest[Any], edition: Edition, closes_at: float) -> None:
    """Moves the close of this edition's day or week, in every language."""
    for each in await editions.closing_with(job.connection, edition):
        await editions.change(job.connection, each, closes_at=closes_at)
    await set_timer(job, contest, edition.server)


async def retime_if_unplayed(job: Job, contest: Contest[Any], server: str) -> None:
    """Applies a server's first choice of time or zone to the editions under way, unless anyone has played."""
    if contest.period and not await is_played(job, contest, server):
        edition = await peek(job, contest, server)
        await retime(job, contest, edition, await contest.period.end_of(job, server, edition.day))


async def set_timer(job: Job, contest: Contest[Any], server: str, at_latest: float | None = None) -> None:
    """Schedules the contest's job in this server for when an edition next needs it."""
    dues = [] if at_latest is None else [at_latest]
    if edition := await editions.next_to_close(job.connection, server, contest.name):
        dues.append(edition.closes_at if edition.stage == Stage.OPEN else job.now)
    if dues:
        await job.schedule(contest.name, server, max(min(dues), job.now))


async def latest(job: Job, contest: Contest[Any], server: str) -> Edition | None:
    """The newest edition. One that was opened by a clock set far ahead becomes the one for today."""
    last, period = await editions.latest(job.connection, server, contest.name), contest.period
    if last is None or period is None or last.opened_at <= job.now + period.seconds:
        return last
    day = await period.first_day(job, server)
    await editions.redate(job.connection, last, day, job.now, await period.end_of(job, server, day))
    await set_timer(job, contest, server)
    return await editions.latest(job.connection, server, contest.name)


async def _under_way(
    job: Job, contest: Contest[Any], server: str, language: str | None
) -> tuple[Edition, bool]:
    def runs(edition: Edition) -> bool:
        return job.now < edition.closes_at and (edition.stage == Stage.OPEN or not contest.has_secrets)

    period, settings = contest.period, await settings_of(job, server)
    assert period
    language = language or settings.playable_language
    own = last = await latest(job, contest, server)
    if last and last.language != language:
        own = await editions.latest_in(job.connection, server, contest.name, language)
    if own and runs(own):
        return own, True
    if last and runs(last):
        day, closes_at = last.day, last.closes_at
    else:
        day = await period.first_day(job, server)
        if last and job.now >= last.closes_at:
            # The time or zone may have moved back, and no date may come twice.
            day = max(day, last.day + period.days)
        closes_at = await period.end_of(job, server, day)
    number = max(day, last.number + 1) if last else day
    everyday = is_everyday(settings.defaults_of(contest.ranked_under))
    return Edition(
        server, contest.name, number, day, job.now, closes_at, language=language, everyday=everyday
    ), False


async def _open(job: Job, contest: Contest[Any], edition: Edition) -> Edition:
    if (deal := await contest.deal(job, edition)) is not None:
        edition = replace(edition, deal=json.encode(deal))
    await editions.add(job.connection, edition)
    await set_timer(job, contest, edition.server)
    return edition
