"""What a table does when a post has arrived, or a channel or DM turns out to take no posts."""

from typing import Any

from bot.chat.platform import Post
from bot.chat.screen import notice
from bot.core import stranded
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage.table_model import Seat, Table
from bot.table import flow, screens


async def arrived(job: Job, post: Post) -> None:
    if post.opens is not None and (table := await job.tables.get(post.table)):
        async with job.atomic():
            _start_clock(job.track(OpenTable[Any](job, table)), post)


async def undeliverable(job: Job, post: Post, reason: str) -> None:
    """Notes a player's closed DMs, or stops a table that has lost its channel. `reason` says what to do."""
    table = await job.tables.get(post.table)
    if table is None or table.over or post.only:
        return
    if seat := table.seat(post.to):
        async with job.atomic():
            open_table = job.track(OpenTable[Any](job, table))
            _note_closed_dms(open_table, seat, reason)
            _start_clock(open_table, post)
    elif post.to == table.channel:
        await _abandon(job, table, reason)


async def channel_gone(channel: str, job: Job) -> None:
    if table := await job.tables.at_place(channel):
        await _abandon(job, table, "The channel was deleted.")


async def server_gone(server: str, job: Job) -> None:
    for table_id in await job.tables.open_in(server):
        if (table := await job.tables.get(table_id)) and not table.solo:
            await _abandon(job, table, "I was removed from the server.")


def _note_closed_dms(open_table: OpenTable[Any], seat: Seat, reason: str) -> None:
    told, seat.dm_closed, seat.told_dm_closed = seat.told_dm_closed, True, True
    if told:
        return
    if open_table.table.solo:
        open_table.game.dms_closed(open_table, reason)
    else:
        open_table.announce(screens.dm_closed(open_table, seat, reason), only=seat.id)


def _start_clock(open_table: OpenTable[Any], post: Post) -> None:
    table = open_table.table
    if table.over or post.opens is None:
        return
    if post.opens == flow.STOP_VOTE and table.stop and table.stop.until is None:
        table.stop.until = open_table.job.now + flow.STOP_VOTE_SECONDS
    elif post.opens == table.step and table.deadline is None:
        flow.start_clock(open_table)


async def _abandon(job: Job, table: Table, reason: str) -> None:
    """Stops a table whose channel takes no posts. Its people read why in their DMs."""
    if stranded.is_stranded(table):
        await stranded.close(job, table)
        return
    async with job.atomic():
        open_table = job.track(OpenTable[Any](job, table))
        open_table.channel_lost = True
        for seat in table.people if table.in_lobby else ():
            open_table.tell(seat.id, notice(f"I had to close the {open_table.game.title} lobby. {reason}"))
        await flow.stop(open_table, reason)
