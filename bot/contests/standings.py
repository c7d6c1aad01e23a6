"""Showing an edition's standings, and sharing one's own result. Only the rows that are shown are read."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.chat.phrases import counted
from bot.chat.platform import Post
from bot.chat.screen import Item, Line, Screen, note
from bot.contests import attempts
from bot.contests.attempts import Attempt
from bot.contests.editions import Edition
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.storage import names
from games.common import Refusal

Describe = Callable[[Attempt, str], Line]  # An attempt's line, given its player's label.


async def leaders(
    job: Job, edition: Edition, describe: Describe, most: int, viewer: str | None = None
) -> list[Item]:
    """The best few, and the viewer wherever they stand. Empty if nobody has a score."""
    shown = await attempts.ranked(job.connection, edition, slice(0, most))
    players = await attempts.count(job.connection, edition) if len(shown) == most else len(shown)
    if viewer and players > most and viewer not in (attempt.person for attempt in shown):
        shown += filter(None, [await attempts.standing(job.connection, edition, viewer)])
    lines = await _lines(job, edition, shown, describe)
    return [*lines, note(f"{counted(players, 'player')} in all.")] if players > most else lines


async def everyone(invocation: Invocation, edition: Edition, describe: Describe, screen: Screen) -> Screen:
    """The page of the whole standings that is asked for. The first page begins with the body of `screen`."""
    job = invocation.job
    page = invocation.page_of(await attempts.count(job.connection, edition))
    lines = await _lines(job, edition, await attempts.ranked(job.connection, edition, page.rows), describe)
    heading = screen.body if page.number == 1 else ()
    return page.around(replace(screen, body=[*heading, *(lines or [("Nobody has played yet.",)])]))


async def labels_of(job: Job, edition: Edition, shown: Sequence[Attempt]) -> dict[str, str]:
    """The current, distinct labels of the players of these attempts, by id."""
    return await names.labelled(job.connection, edition.server, {each.person: each.name for each in shown})


def position(attempt: Attempt, players: int) -> str:
    """Such as "2nd of 14"."""
    place = attempt.place or 0
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place:,}{ending} of {players:,}"


async def share(job: Job, edition: Edition, person: str, channel: str, screen: Screen) -> None:
    """Posts a person's result, once for each attempt."""
    attempt = await attempts.get(job.connection, edition, person)
    if attempt is None or attempt.shared:
        raise Refusal("You have shared that result already.")
    await attempts.save(job.connection, replace(attempt, shared=True))
    job.post(Post(channel, screen))


async def _lines(job: Job, edition: Edition, shown: Sequence[Attempt], describe: Describe) -> list[Item]:
    labels = await labels_of(job, edition, shown)
    return [describe(attempt, labels[attempt.person]) for attempt in shown]
