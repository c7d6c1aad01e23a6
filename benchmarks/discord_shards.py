"""One real process serving 10,000 Discord servers: `python -m benchmarks.discord_shards`. It needs Linux.

The stand-in advises a shard for each 1,000 servers, and lets them all start at once. Live Discord lets most
bots start one shard every 5 seconds, which adds 45 seconds before the last of these ten.
"""

import asyncio
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.discord import over_sockets
from benchmarks.harness.memory import memory
from benchmarks.harness.report import report
from benchmarks.harness.rigs import S_AND_T, configured
from bot.support.clock import SystemClock
from tests.rigs.discord_server import StandIn

SERVERS, SHARDS = 10_000, 10
CHANNELS = ROLES = 10  # In each server.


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


async def main() -> None:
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
                report("command to reply, median", median(await answer_on_each(server, channels)), "ms")
                lost = server.gateway.shard_of(server.guild.id) % (SHARDS - 1) + 1
                server.gateway.unready = {lost}
                await server.gateway.hang_up(shard=lost, resumable=False)
                report("DM to receipt, median, with another shard down", await over_sockets(server), "ms")
                report("peak memory", memory(bot.pid, peak=True), "MB")
            finally:
                bot.terminate()
                await bot.communicate()


if __name__ == "__main__":
    asyncio.run(main())
