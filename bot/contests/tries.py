"""Giving each person one try at an edition, even if they have their data erased in between."""

import hmac
from typing import Any

from msgspec.structs import replace

from bot.chat.events import Person
from bot.contests import attempts
from bot.contests.attempts import Attempt
from bot.contests.contest import Contest
from bot.contests.editions import Edition
from bot.core import settings
from bot.core.job import Job
from bot.storage import names, seen


async def enter(job: Job, edition: Edition, person: Person) -> Attempt:
    """Stores an attempt in which nothing has been played yet."""
    others = [] if edition.by_invitation else await attempts.same_day(job.connection, edition, person.id)
    attempt = Attempt(
        edition.server,
        edition.contest,
        edition.number,
        person.id,
        edition.day,
        person.name,
        language=edition.language,
        in_server_language=edition.language == await settings.language(job, edition.server),
        earlier_tries=others[0].earlier_tries + 1 if others else 0,
    )
    await attempts.save(job.connection, attempt)
    await names.keep(job.connection, edition.server, {person.id: person.name})
    return attempt


async def begin(
    job: Job, contest: Contest[Any], edition: Edition, person: Person, channel: str | None
) -> Attempt:
    """The person's attempt, begun now unless they have one. The caller has checked `was_erased`."""
    attempt = await attempts.get(job.connection, edition, person.id) or await enter(job, edition, person)
    if channel and not attempt.channel:
        await attempts.save(job.connection, attempt := replace(attempt, channel=channel))
    await seen.mark(job.connection, [_mark(contest, edition, person.id)], job.now)
    return attempt


async def was_erased(job: Job, contest: Contest[Any], edition: Edition, person: str) -> bool:
    """Whether this person began an attempt that has since been erased with their data."""
    if await attempts.get(job.connection, edition, person):
        return False
    return bool(await seen.marked(job.connection, [_mark(contest, edition, person)]))


def _mark(contest: Contest[Any], edition: Edition, person: str) -> str:
    """A digest with no id in it. It is kept among the keys of handled events, and lapses with them."""
    digest = hmac.new(contest.try_key(edition).encode(), person.encode(), "sha256").hexdigest()
    return f"{contest.game} {digest}"
