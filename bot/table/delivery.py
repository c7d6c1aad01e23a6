"""What the sender and the platform report back: a post has arrived, or a channel or DM is shut."""

from typing import Any

from bot.courier import Post
from bot.screen import notice
from bot.table import flow, screens
from bot.table.ending import finish
from bot.table.sitting import Sitting, sitting_at
from bot.work import Work


async def arrived(work: Work, post: Post) -> None:
    if post.opens is not None and (table := await work.tables.get(post.table)):
        async with sitting_at(work, table) as sitting:
            _start_clock(sitting, post)


async def shut(work: Work, post: Post, reason: str) -> None:
    table = await work.tables.get(post.table)
    if table is None or table.over or post.only:
        return
    async with sitting_at(work, table) as sitting:
        seat = table.seat(post.to)
        if seat:
            seat.dm_closed = True
            if not seat.told_dm_closed:
                seat.told_dm_closed = True
                if table.solo:
                    sitting.game.unreachable(sitting)
                else:
                    sitting.announce(screens.dm_closed(seat), only=seat.id)
            _start_clock(sitting, post)
        elif post.to == table.channel:
            await _abandon(sitting, reason)


async def channel_gone(channel: str, work: Work) -> None:
    if table := await work.tables.at_place(channel):
        async with sitting_at(work, table) as sitting:
            await _abandon(sitting, "The channel was deleted.")


async def server_gone(server: str, work: Work) -> None:
    for table_id in await work.tables.open_in(server):
        if (table := await work.tables.get(table_id)) and not table.solo:
            async with sitting_at(work, table) as sitting:
                await _abandon(sitting, "I was removed from the server.")


def _start_clock(sitting: Sitting[Any], post: Post) -> None:
    table = sitting.table
    if not table.over and post.opens is not None and post.opens == table.step and table.deadline is None:
        flow.start_clock(sitting)


async def _abandon(sitting: Sitting[Any], reason: str) -> None:
    """Ends a table whose channel is shut. Its people read why in their DMs."""
    table, work = sitting.table, sitting.work
    if table.in_lobby:
        for seat in table.people:
            sitting.tell(seat.id, notice(f"I had to close the {sitting.game.title} lobby. {reason}"))
    await finish(sitting, reason)
    work.posts[:] = [post for post in work.posts if post.to != table.channel]
