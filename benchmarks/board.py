"""From a move to the new board with its picture, under simcord, beside Wordle in discord-games."""

import asyncio
from statistics import median

from benchmarks import peers
from benchmarks.report import SEED, percentile, report
from benchmarks.rigs import opened
from benchmarks.stamps import until_shown
from games.wrummy import deal
from tests.rigs.discord import DiscordRig

WORDLE_GAMES = 10
WRUMMY_GAMES = 3
PRESSES = 10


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


def main() -> None:
    wordle = "Wordle", median(peers.ask("wordle", {"seed": SEED, "games": WORDLE_GAMES}))
    games = [asyncio.run(wrummy(SEED + number)) for number in range(WRUMMY_GAMES)]
    for how, runs in zip(("a typed move", "a press"), zip(*games, strict=True), strict=True):
        times = [took for run in runs for took in run]
        note = f"p95 {percentile(times, 95):.1f}"
        report(
            f"{how} to Wrummy's board and picture, median", median(times), "ms", wordle, faster=4, note=note
        )


if __name__ == "__main__":
    main()
