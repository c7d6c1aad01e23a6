"""What the games have in common: the lobby, the breaks, the podium and the leaderboard."""

import asyncio
from functools import partial

from tests.chaos.players.room import first


async def gather(room, game, **options):
    """Takes everyone through a lobby. False if that closed for want of a bot, as it may after 5 minutes."""
    host, *guests = room.names

    def seen(name, holds):
        return lambda: any(shown.table.over or holds(shown.table) for shown in room.seen_by(name))

    def seats(name):
        return lambda table: any(seat.name == name for seat in table.seats)

    await room.insist(partial(room.command, host, f"{game} start", **options), seen(host, seats(host)))
    for guest in guests:
        await room.think()
        await room.insist(partial(room.command, guest, f"{game} join"), seen(guest, seats(guest)))
    await room.insist(partial(room.command, host, f"{game} go"), seen(host, lambda table: not table.in_lobby))
    return not room.seen_by(host)[-1].table.in_lobby


async def play_out(room, play):
    """Each player plays until the podium, which this gives, and the host hurries the breaks along."""
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play(name)) for name in room.names]
        players.append(group.create_task(_skip_breaks(room)))
        podium = await room.until(lambda: first(room.channel, _is_podium))
        for player in players:
            player.cancel()
    return podium


def _is_podium(shown):
    return shown.new and shown.table.over and shown.button("rematch")


async def _skip_breaks(room):
    host = room.names[0]
    while True:
        await asyncio.sleep(room.random.uniform(2, 10))
        if press := room.button(host, "skip", room.seen_by(host)[-1].table.step):
            press(host)


def check_podium(room, podium, totals):
    for name, total in totals.items():
        room.check_shown("the podium", podium, total, name)


async def check_leaderboard(room, game, name, points):
    """Each game has new people, so a result that was lost or saved twice shows in their points."""
    screens, earlier = room.private[name], len(room.private[name])

    def board():
        replies = (shown for shown in screens[earlier:] if not shown.facts.posted and not shown.table)
        return next((shown for shown in replies if name in shown.text), None)

    room.check_shown(
        "the leaderboard",
        await room.insist(partial(room.command, name, f"{game} leaderboard"), board),
        points,
        name,
    )
