"""Finds, in the platform's history, the DMs that the bot may have missed."""

from contextlib import suppress

from bot.chat.events import Message, Person
from bot.chat.platform import Platform, Undeliverable
from bot.core.job import Job
from bot.runtime.inbound import floods
from bot.storage import seen
from bot.storage.table_model import Table
from bot.storage.tables import UnreadableTable

LATELY_SECONDS = 30 * 60


async def tables_in_play(job: Job) -> list[Table]:
    """The timed games, and the untimed ones that were played shortly before the outage."""
    last = await job.tables.last_touched() or job.now
    found = []
    for table_id in await job.tables.untimed_since(last - LATELY_SECONDS) + await job.tables.on_the_clock():
        with suppress(UnreadableTable):  # Its own deadline reports it.
            if (table := await job.tables.get(table_id)) and not table.in_lobby:
                found.append(table)
    return found


async def read(platform: Platform, table: Table | None, person: str, now: float) -> list[Message] | None:
    """All that the person has sent, changed or deleted in the table's step. None if that cannot be known."""
    if table is None or table.over or (seat := table.seat(person)) is None:
        return []
    sender, since = Person(seat.id, seat.name), table.began_at
    try:
        history = await platform.history(sender, since)
    except Undeliverable:  # They have no DM with the bot.
        return []
    if history is None:
        return None if platform.capabilities.misses_dms else []
    deleted = set(seat.messages).difference(message.id for message in history)
    return history + [Message(sender, message, since, None, now) for message in deleted]


async def unhandled(found: list[Message], job: Job) -> list[Message]:
    """Leaves out the DMs that have had their effect, were refused as a flood, or are too old to tell."""
    oldest = await seen.pruned_before(job.connection)
    keys = {seen.event_key(job.capabilities.name, dm.key): dm for dm in found if dm.at >= oldest}
    handled = await seen.marked(job.connection, keys)
    return await floods.leave_out(job, [dm for key, dm in keys.items() if key not in handled])
