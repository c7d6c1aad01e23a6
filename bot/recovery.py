"""Makes up for an outage: first the DMs that were missed, and then the time."""

import asyncio
import logging
from contextlib import suppress

from bot.clock import Clock, within
from bot.courier import Courier, Shut
from bot.events import Message, Person
from bot.storage import seen
from bot.storage.tables import Unreadable
from bot.table import flow
from bot.table.model import Seat
from bot.table.sitting import sitting_at
from bot.work import Work

log = logging.getLogger(__name__)

LATELY_SECONDS = 30 * 60
HISTORY_SECONDS = 30
_HISTORIES_A_SECOND = 10  # Many are given longer, since they queue for the platform's calls.

Wanted = list[tuple[Seat, float]]  # Whose DMs to read, and since when.


async def open_seats(work: Work) -> Wanted:
    """Everyone whose DMs a running clock is waiting on, or who was lately playing a game that has none."""
    last = await work.tables.last_touched() or work.now
    ids = await work.tables.on_the_clock() + await work.tables.untimed_since(last - LATELY_SECONDS)
    wanted: Wanted = []
    for table_id in ids:
        with suppress(Unreadable):  # Its own deadline reports it.
            if (table := await work.tables.get(table_id)) and not table.in_lobby:
                wanted += [(seat, table.began_at) for seat in table.people]
    return wanted


async def missed_messages(courier: Courier, seats: Wanted, clock: Clock) -> tuple[list[Message], Wanted]:
    """Those seen before are among them, and have no second effect. Also gives what could not be read."""
    patience = HISTORY_SECONDS + len(seats) / _HISTORIES_A_SECOND
    backlogs = await asyncio.gather(*(_backlog(courier, *wanted, clock, patience) for wanted in seats))
    missed = [message for backlog in backlogs for message in backlog or ()]
    return missed, [wanted for wanted, backlog in zip(seats, backlogs, strict=True) if backlog is None]


async def _backlog(
    courier: Courier, seat: Seat, since: float, clock: Clock, patience: float
) -> list[Message] | None:
    person, now = Person(seat.id, seat.name), clock.now()
    try:
        async with within(clock, patience):
            history = await courier.history(person, since)
    except Shut:
        return []
    except Exception as error:
        log.warning("Could not read the DMs of %s: %s", seat.id, str(error) or "no answer")
        return None
    if history is None:
        return []
    deleted = set(seat.messages).difference(message.id for message in history)
    return history + [Message(person, message, since, None, now) for message in deleted]


async def time_back(table_id: str, since: float, work: Work) -> None:
    """Once for an outage, however many workers went through it."""
    first = await seen.mark_unless_since(work.connection, f"time back {table_id}", work.now, since)
    if first and (table := await work.tables.get(table_id)):
        async with sitting_at(work, table) as sitting:
            flow.give_time_back(sitting)
