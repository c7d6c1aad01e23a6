"""Reads the DMs that the bot may have missed from the platform's history."""

import logging
from contextlib import suppress

from bot.chat.events import Message, Person
from bot.chat.platform import Platform, Undeliverable
from bot.core.job import Job
from bot.storage.table_model import Table
from bot.storage.tables import Unreadable
from bot.support.clock import Clock, within

log = logging.getLogger(__name__)

LATELY_SECONDS = 30 * 60
HISTORY_SECONDS = 30
_HISTORIES_A_SECOND = 10


async def players(job: Job) -> dict[str, str]:
    """Everyone whose DMs a running clock is waiting on, or who lately played without one, and their table."""
    last = await job.tables.last_touched() or job.now
    ids = await job.tables.untimed_since(last - LATELY_SECONDS) + await job.tables.on_the_clock()
    found: dict[str, str] = {}
    for table_id in ids:
        with suppress(Unreadable):  # Its own deadline reports it.
            if (table := await job.tables.get(table_id)) and not table.in_lobby:
                found |= {seat.id: table_id for seat in table.people}
    return found


def patience(histories: int) -> float:
    """How long each may take. Many are given longer, since they queue for the platform's calls."""
    return HISTORY_SECONDS + histories / _HISTORIES_A_SECOND


async def read(
    platform: Platform, clock: Clock, table: Table, person: str, seconds: float
) -> list[Message] | None:
    """All that they sent, changed or deleted in this step, seen or not. None if the platform fails."""
    seat = next((seat for seat in table.people if seat.id == person), None)
    if seat is None or table.over:
        return []
    sender, since, now = Person(seat.id, seat.name), table.began_at, clock.now()
    try:
        async with within(clock, seconds):
            history = await platform.history(sender, since)
    except Undeliverable:
        return []
    except Exception as error:
        log.warning("Could not read the DMs of %s: %s", person, str(error) or "no answer")
        return None
    if history is None:
        return []
    deleted = set(seat.messages).difference(message.id for message in history)
    return history + [Message(sender, message, since, None, now) for message in deleted]
