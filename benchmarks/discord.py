"""Times the Discord adapter: `python -m benchmarks.discord`. It needs the dev dependencies, and Linux."""

import asyncio
import sys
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
SERVERS, SHARDS = 10_000, 10
CHANNELS = ROLES = 10  # In each server.
PACE = 0.04  # Any quicker, and the bot holds receipts back to keep within Discord's rate limit.
_IMPORTS = "import gc, os; gc.disable(); import discord, sqlalchemy; os._exit(0)"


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
                        report("ready, median of later starts", median(starts[1:]), "s", under=0.5)
                        report("peak memory, when ready", memory(bot.pid, peak=True), "MB", under=100)
                        report("DM to receipt, median, over sockets", await over_sockets(server), "ms")
                        report(
                            "peak memory, with a game under way", memory(bot.pid, peak=True), "MB", under=100
                        )
                finally:
                    if bot.returncode is None:
                        bot.terminate()
                    await bot.wait()


async def libraries_alone() -> None:
    """The least that any bot on these libraries takes to start."""
    times = []
    for _ in range(STARTS):
        began = perf_counter()
        await (await asyncio.create_subprocess_exec(sys.executable, "-c", _IMPORTS)).wait()
        times.append(perf_counter() - began)
    report("the floor: importing discord.py and SQLAlchemy", median(times), "s")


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


def populate(server: StandIn) -> list:
    """Gives a channel on each shard."""
    server.gateway.shards = server.sessions["max_concurrency"] = SHARDS
    backend = server.backend
    backend.emit = lambda event, payload: None  # Nobody is listening yet.
    channels = [server.add_server(number % SHARDS) for number in range(SERVERS)]
    for channel in channels:
        for number in range(1, CHANNELS):
            backend.create_channel(channel.guild_id, f"channel-{number}")
        while len(backend.guilds[channel.guild_id].roles) < ROLES:
            backend.create_role(channel.guild_id, "role")
    del backend.emit
    return channels[-SHARDS:]


async def answer_on_each(server: StandIn, channels: list) -> list[float]:
    times = []
    for channel in channels:
        player, began = server.member("asker", channel), perf_counter()
        await server.slash(player, "wow rules", channel)
        times.append((perf_counter() - began) * 1000)
    return times


async def shards() -> None:
    """One real process, with a shard for each 1,000 servers, which the stand-in lets start all at once.

    Live Discord lets most bots start one shard every 5 seconds, which adds 45 seconds before the last of ten.
    """
    with TemporaryDirectory() as folder:
        async with StandIn(SystemClock()).serving() as server:
            channels = populate(server)
            began = perf_counter()
            bot = await server.launch(*configured(folder, S_AND_T))
            try:
                for _ in range(SHARDS):
                    await server.until("WS 2")
                await answer_on_each(server, channels)  # Each answer comes behind all of its shard's servers.
                report(f"{SERVERS:,} servers loaded, on {SHARDS} shards", perf_counter() - began, "s")
                report(
                    f"{SERVERS:,} servers: command to reply, median",
                    median(await answer_on_each(server, channels)),
                    "ms",
                )
                lost = server.gateway.shard_of(server.guild.id) % (SHARDS - 1) + 1
                server.gateway.unready = {lost}
                await server.gateway.hang_up(shard=lost, resumable=False)
                report("DM to receipt, median, with another shard down", await over_sockets(server), "ms")
                report(f"{SERVERS:,} servers: peak memory", memory(bot.pid, peak=True), "MB")
            finally:
                bot.terminate()
                await bot.communicate()


async def main() -> None:
    await receipts()
    await process()
    await libraries_alone()
    await shards()


if __name__ == "__main__":
    asyncio.run(main())
