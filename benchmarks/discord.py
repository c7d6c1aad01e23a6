"""Times the Discord adapter: `python -m benchmarks.discord`. It needs the dev dependencies, and Linux."""

import asyncio
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.harness.memory import memory
from benchmarks.harness.report import report
from benchmarks.harness.rigs import S_AND_T, WORDS, configured, opened
from benchmarks.harness.stamps import until_shown
from bot.support.clock import SystemClock
from tests.rigs.discord import DiscordRig
from tests.rigs.discord_server import StandIn

RUNS = 100
STARTS = 3
PACE = 0.04  # Any quicker, and the bot holds receipts back to keep within Discord's rate limit.


async def receipts() -> None:
    async with opened(DiscordRig, S_AND_T) as rig:
        await rig.play("ann: /wow start timer:600\nann: /wow go")
        times = []
        for _ in range(RUNS):
            times.append(await until_shown(rig.sim, rig.play(f"ann dm: {', '.join(WORDS)}")))
            await rig.play("wait 1\nann delete:")
    report("DM to receipt, median, under simcord", median(times), "ms", under=5)


async def process() -> None:
    """A real `wordparlor run`, over sockets to a stand-in for Discord."""
    with TemporaryDirectory() as folder:
        config, url = configured(folder, S_AND_T)
        starts = []
        for run in range(1 + STARTS):
            async with StandIn(SystemClock()).serving() as server:
                began = perf_counter()
                bot = await server.launch(config, url)
                try:
                    while b"Ready on Discord" not in (line := await bot.stderr.readline()):
                        if not line:
                            raise SystemExit("The bot did not start.")
                    starts.append(perf_counter() - began)
                    if run == STARTS:
                        report("ready, on a new database", starts[0], "s", under=1.5)
                        report("ready, median of later starts", median(starts[1:]), "s", under=1.5)
                        report("DM to receipt, median, over sockets", await over_sockets(server), "ms")
                        report(
                            "peak memory, with a game under way", memory(bot.pid, peak=True), "MB", under=150
                        )
                finally:
                    if bot.returncode is None:
                        bot.terminate()
                    await bot.wait()


async def over_sockets(server: StandIn) -> float:
    ann = server.member("ann")
    await server.slash(ann, "wow start", timer=600)
    await server.slash(ann, "wow go")
    await server.until_posted(ann, "Round 1")
    times = []
    for word in WORDS * 8:
        await asyncio.sleep(PACE)
        began = perf_counter()
        server.dm(ann, word)
        await server.until_posted(ann)
        times.append((perf_counter() - began) * 1000)
    return median(times)


async def main() -> None:
    await receipts()
    await process()


if __name__ == "__main__":
    asyncio.run(main())
