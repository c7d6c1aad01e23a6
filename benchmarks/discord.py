"""Times the Discord adapter: `python -m benchmarks.discord`. It needs the dev dependencies, and Linux."""

import asyncio
import re
from collections.abc import Awaitable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bot.clock import SystemClock
from tests.rigs.discord import DiscordRig, opened
from tests.rigs.discord_server import StandIn

S_AND_T = '[wow]\nfirst_cards = ["S"]\nlast_cards = ["T"]'
LIST = "start, street, statement, sport, sweet, split, spirit, student"
PLAYERS = 5
RUNS = 100
STARTS = 3
PACE = 0.04  # Any quicker, and the bot holds receipts back to keep within Discord's rate limit.


def report(name: str, figure: float, unit: str, target: float | None = None) -> None:
    print(f"discord: {name:<52}{figure:8.2f} {unit:<6}{f'(target {target:g})' if target else ''}".rstrip())


async def until_shown(rig: DiscordRig, act: Awaitable[object]) -> float:
    """Milliseconds from Discord's event to the bot's next message, without the rig's own work around them."""
    stamps: list[float] = []
    backend = rig.sim.backend

    class Stamped(list[tuple[str, str, object]]):
        def append(self, entry: tuple[str, str, object]) -> None:
            if not stamps or entry[0] == "HTTP":
                stamps.append(perf_counter())

    backend.transcript = Stamped()
    await act
    await rig.wait(1)
    return (stamps[1] - stamps[0]) * 1000


async def receipts() -> None:
    async with opened(S_AND_T) as rig:
        await rig.play("ann: /wow start timer:600\nann: /wow go")
        times = []
        for _ in range(RUNS):
            times.append(await until_shown(rig, rig.dm("ann", LIST)))
            await rig.play("ann delete:")
    report("DM to receipt, median, under simcord", median(times), "ms", 5)


async def calls() -> None:
    names = [f"player{number}" for number in range(PLAYERS)]
    lists = "\n".join(f"{name} dm: {LIST}" for name in names)
    async with opened(S_AND_T) as rig:
        await rig.play("\n".join(["player0: /wow start rounds:3", *(f"{n}: /wow join" for n in names[1:])]))
        await rig.play(f"player0: /wow go\n{lists}\nwait 63")
        before = len(rig.sim.calls())
        await rig.play(f"wait 12\n{lists}\nwait 62")
        report(f"a round of WOW for {PLAYERS}", len(rig.sim.calls()) - before, "calls", 2 + 2 * PLAYERS)


async def boards() -> None:
    async with opened() as rig:
        await rig.play("ann: /wrummy start")
        times = []
        for label in ["Draw"] * 10 + ["Undo"] * 10:
            times.append(await until_shown(rig, rig.press("ann", label)))
            if rig.log.last("ann").alt is None:
                raise SystemExit("The board came without its picture.")
    report("press to Wrummy's new board and picture, median", median(times), "ms", 29 / 4)


async def process() -> None:
    """A real `wordparlor run`, over sockets to a stand-in for Discord."""
    with TemporaryDirectory() as folder:
        config = Path(folder, "config.toml")
        await asyncio.to_thread(config.write_text, S_AND_T)
        starts = []
        for run in range(1 + STARTS):
            async with StandIn(SystemClock()).serving() as server:
                began = perf_counter()
                bot = await server.launch(config, f"sqlite:///{folder}/wordparlor.db")
                try:
                    while b"Ready on Discord" not in (line := await bot.stderr.readline()):
                        if not line:
                            raise SystemExit("The bot did not start.")
                    starts.append(perf_counter() - began)
                    if run == STARTS:
                        report("ready, on a new database", starts[0], "s", 1.5)
                        report("ready, median of later starts", median(starts[1:]), "s", 1.5)
                        report("DM to receipt, median, over sockets", await over_sockets(server), "ms")
                        report("peak memory, with a game under way", peak_memory(bot.pid), "MB", 150)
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
    for word in LIST.split(", ") * 8:
        await asyncio.sleep(PACE)
        began = perf_counter()
        server.dm(ann, word)
        await server.until_posted(ann)
        times.append((perf_counter() - began) * 1000)
    return median(times)


def peak_memory(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


async def main() -> None:
    for measure in (receipts, calls, process, boards):
        await measure()


if __name__ == "__main__":
    asyncio.run(main())
