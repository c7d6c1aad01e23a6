"""What the sender and the platform report back: a post has arrived, or a channel or DM is shut."""

from typing import Any

from bot.chat.platform import Post
from bot.chat.screen import notice
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.table import flow, screens
from bot.table.ending import finish


async def arrived(job: Job, post: Post) -> None:
    if post.opens is not None and (table := await job.tables.get(post.table)):
        async with OpenTable[Any](job, table) as open_table:
            _start_clock(open_table, post)


async def shut(job: Job, post: Post, reason: str) -> None:
    table = await job.tables.get(post.table)
    if table is None or table.over or post.only:
        return
    async with OpenTable[Any](job, table) as open_table:
        seat = table.seat(post.to)
        if seat:
            seat.dm_closed = True
            if not seat.told_dm_closed:
                seat.told_dm_closed = True
                if table.solo:
                    open_table.game.unreachable(open_table)
                else:
                    open_table.announce(screens.dm_closed(seat), only=seat.id)
            _start_clock(open_table, post)
        elif post.to == table.channel:
            await _abandon(open_table, reason)


async def channel_gone(channel: str, job: Job) -> None:
    if table := await job.tables.at_place(channel):
        async with OpenTable[Any](job, table) as open_table:
            await _abandon(open_table, "The channel was deleted.")


async def server_gone(server: str, job: Job) -> None:
    for table_id in await job.tables.open_in(server):
        if (table := await job.tables.get(table_id)) and not table.solo:
            async with OpenTable[Any](job, table) as open_table:
                await _abandon(open_table, "I was removed from the server.")


def _start_clock(open_table: OpenTable[Any], post: Post) -> None:
    table = open_table.table
    if not table.over and post.opens is not None and post.opens == table.step and table.deadline is None:
        flow.start_clock(open_table)


async def _abandon(open_table: OpenTable[Any], reason: str) -> None:
    """Ends a table whose channel is shut. Its people read why in their DMs."""
    table, job = open_table.table, open_table.job
    if table.in_lobby:
        for seat in table.people:
            open_table.tell(seat.id, notice(f"I had to close the {open_table.game.title} lobby. {reason}"))
    await finish(open_table, reason)
    job.posts[:] = [post for post in job.posts if post.to != table.channel]
