"""The end of a table that cannot go on, because of a fault or damaged data."""

import logging

from bot.chat.platform import Post
from bot.chat.screen import code, notice
from bot.core.job import Job

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
MOST_FAULTS = 20  # Ten minutes of tries or more: time enough to finish an upgrade, or to undo one.
_CLOSED = notice(
    "Something went wrong on my side, and I had to close this game. Sorry. ",
    code("/parlor help"),
    " shows how to start another.",
)


async def examine(person: str, channel: str | None, job: Job) -> None:
    """After a fault, makes the person's table and the channel's due soon, so that a broken one is found."""
    job.dues.append(soon := job.now + RETRY_SECONDS)
    await job.tables.hasten(person, channel, soon)


async def discard(table_id: str, job: Job) -> None:
    """Frees the table's channel and players without reading its state."""
    log.error("Closing table %s, which keeps failing.", table_id)
    for address in await job.tables.audience(table_id):
        job.post(Post(address, _CLOSED))
    await job.tables.remove(table_id)
