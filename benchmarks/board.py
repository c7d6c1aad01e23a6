"""Each kind of picture, and the time from a move to Wrummy's new board, beside Wordle in discord-games."""

import asyncio
from io import BytesIO
from statistics import median
from time import process_time

import discord
import simcord

from benchmarks import peers
from benchmarks.harness.hall import scratch_sqlite
from benchmarks.harness.pictures import KINDS, board
from benchmarks.harness.report import SEED, fresh, percentile, report
from benchmarks.harness.rigs import opened
from benchmarks.harness.stamps import until_shown
from benchmarks.throughput import bare_database
from bot.art import png
from games.wrummy import deal
from tests.rigs.discord import DiscordRig

PICTURES = 200
TARGET_MS = 3
TARGET_KB = 30
GAMES = 10
PRESSES = 10
FLOOR_MOVES = 100


async def wrummy(seed: int) -> tuple[list[float], list[float]]:
    """The typed moves that win a deal, and before them presses of Draw. No board is timed twice."""
    async with opened(DiscordRig, seed=seed) as rig:

        async def timed(line: str) -> float:
            took = await until_shown(rig.sim, rig.play(f"{line}\nwait 1"))
            if rig.log.last("ann").alt is None:
                raise SystemExit(f"“{line}” brought no picture: {rig.log.last('ann').text}")
            return took

        await rig.play("ann: /wrummy start")
        pressed = [await timed("ann press: Draw") for _ in range(PRESSES)]
        await rig.play("ann dm: !undo\nwait 1\n" * PRESSES)
        return [await timed(f"ann dm: {line}") for line in deal(seed).proof[:-1]], pressed


async def floor() -> list[float]:
    """A bot that plays no game and draws nothing: it commits one row, and sends a ready-made picture."""
    bot, picture = discord.Client(intents=discord.Intents(dm_messages=True)), png(board(fresh()))
    with scratch_sqlite() as url:
        async with bare_database(url) as database, simcord.run(bot) as env:

            @bot.event
            async def on_message(message: discord.Message) -> None:
                if not message.author.bot:
                    await database.execute("UPDATE t SET data = randomblob(length(data)) WHERE id = 0")
                    await database.commit()
                    await message.channel.send("A board", file=discord.File(BytesIO(picture), "cards.png"))

            ann = env.create_user("ann")
            return [await until_shown(env, ann.send_dm("move")) for _ in range(FLOOR_MOVES)]


def pictures() -> None:
    """Every picture has fresh cards, names and scores, so only sprites come from a cache."""
    random = fresh()
    for kind in KINDS:
        times, sizes = [], []
        for _ in range(PICTURES):
            picture, start = kind(random), process_time()
            data = png(picture)
            times.append((process_time() - start) * 1000)
            if data is None:
                raise SystemExit(f"{kind.__name__} could not be drawn")
            sizes.append(len(data) / 1000)
        report(f"{kind.__name__}: median", median(times), "ms", under=TARGET_MS, note=f"first {times[0]:.1f}")
        report(f"{kind.__name__}: largest", max(sizes), "kB", under=TARGET_KB)


def main() -> None:
    pictures()
    wordle = "Wordle", median(peers.ask("wordle", {"seed": SEED, "games": GAMES}))
    games = [asyncio.run(wrummy(SEED + number)) for number in range(GAMES)]
    for how, runs in zip(("a typed move", "a press"), zip(*games, strict=True), strict=True):
        times = [took for run in runs for took in run]
        note = f"p95 {percentile(times, 95):.1f}"
        report(
            f"{how} to Wrummy's board and picture, median", median(times), "ms", wordle, faster=4, note=note
        )
    report("the floor: one commit and a ready-made picture", median(asyncio.run(floor())), "ms", wordle)


if __name__ == "__main__":
    main()
