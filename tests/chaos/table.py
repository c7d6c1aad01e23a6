"""What the games have in common: the lobby, the order of the posts, the podium and the leaderboard."""

import asyncio
import re
from functools import partial

from tests.chaos.room import latest, matching

PODIUM = r"\A(?:🏆|\w+ is over, with no winner)"


async def gather(room, game, **options):
    """Takes everyone through a lobby. False if that closed for want of a bot, as it may after 5 minutes."""
    host, *guests = room.names

    def closed():
        return latest(room.channel, "Nothing happened for 5 minutes")

    def seen(screens, pattern):
        return lambda: latest(screens, pattern) or closed()

    start = partial(room.command, host, f"{game} start", **options)
    await room.insist(start, seen(room.channel, "lobby"))
    for guest in guests:
        await room.think()
        await room.insist(
            partial(room.command, guest, f"{game} join"), seen(room.private[guest], "You are in")
        )
    await room.insist(partial(room.command, host, f"{game} go"), seen(room.channel, "^(Round|Hand) 1 of"))
    return not closed()


async def play_out(room, play):
    """Each player plays until the podium, and the host hurries the breaks along."""
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play(name)) for name in room.names]
        players.append(group.create_task(_skip_breaks(room)))
        await room.until(lambda: latest(room.channel, PODIUM))
        for player in players:
            player.cancel()
    await room.until(lambda: all(latest(screens, PODIUM) for screens in room.private.values()))


async def _skip_breaks(room):
    while True:
        await asyncio.sleep(room.random.uniform(2, 10))
        for shown in room.channel[-8:]:
            for label in {"Next round", "Next hand", "Final scores"}.intersection(shown.buttons):
                shown.buttons[label](room.names[0])


def check_order(room, screens, places, *, complete=()):
    """`places` gives a post's place in the game, or None. Each of `complete` must be there."""
    seen = []
    for shown in screens:
        if not shown.new or (place := places(shown.text)) is None:
            continue
        if place in seen and room.platform == "Discord":
            room.breach("repeated on Discord", shown.text.partition("\n")[0])
        elif seen and place not in seen and place < max(seen):
            room.breach("out of order", shown.text.partition("\n")[0])
        seen.append(place)
    if missing := set(complete).difference(seen):
        room.breach("lost", f"the posts {sorted(missing)} never came")


def compare(room, what, shown, expected):
    if shown != expected:
        room.breach("lost" if shown < expected else "doubled", f"{what}: {shown}, and should be {expected}")


def check_podium(room, totals):
    podium = latest(room.channel, PODIUM).text
    for name, total in totals.items():
        compare(room, f"{name} on the podium", int(re.search(rf"{name} · (\d+)", podium)[1]), total)


async def check_leaderboard(room, game, name, points=None):
    """Each game has new people, so theirs is the only one that they have played."""
    ask = partial(room.command, name, f"{game} leaderboard")
    board = await room.insist(ask, lambda: latest(room.private[name], r"\A\w+ leaderboard"))
    rows = matching([board], rf"{name} · \d+ wins? · (-?\d+) points? · (\d+) game")
    compare(room, f"games of {name} on the leaderboard", int(rows[0][2]) if rows else 0, 1)
    if rows and points is not None:
        compare(room, f"points of {name} on the leaderboard", int(rows[0][1]), points)
