"""Red-DiscordBot's Config on its default JSON driver: a game's results, the top ten, and one rank."""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from types import SimpleNamespace

FIGURES = ("games", "wins", "points", "best")


async def timings(players: list[list[int]], games: list[list[int]]) -> list[tuple[float, float]]:
    """For each game, the milliseconds to save it and to show the last player the leaderboard."""
    from redbot.core import Config
    from redbot.core._drivers import JsonDriver

    guild, times = SimpleNamespace(id=1), []
    with TemporaryDirectory() as folder:
        config = Config("Parlor", "1", JsonDriver("Parlor", "1", data_path_override=Path(folder)))
        config.register_member(**dict.fromkeys(FIGURES, 0))
        members = config._get_base_group(Config.MEMBER, str(guild.id))
        await members.set({str(n): dict(zip(FIGURES, row, strict=True)) for n, row in enumerate(players)})
        for seats in games:
            began = perf_counter()
            for (
                seat
            ) in seats:  # Each write saves the whole file, so it is one for each player, not each figure.
                async with config.member_from_ids(guild.id, seat).all() as row:
                    row["games"] += 1
                    row["wins"] += seat == seats[0]
                    row["points"] += 20
            saved = perf_counter()
            # As Red's own bank does, but with one reading for both the top ten and the rank.
            everyone = await config.all_members(guild)
            order = sorted(everyone, key=lambda n: (everyone[n]["wins"], everyone[n]["points"]), reverse=True)
            order.index(len(players) - 1)
            times.append((1000 * (saved - began), 1000 * (perf_counter() - saved)))
            if len(order) != len(players):
                raise SystemExit("Red's leaderboard lacks some players.")
    return times


if __name__ == "__main__":
    given = json.load(sys.stdin)
    print(json.dumps(asyncio.run(timings(**given))))
