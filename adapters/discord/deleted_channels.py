"""Finds the channels, of those that moderators keep games to, which were deleted while the bot was away."""

import logging
from collections.abc import Iterable, Mapping

import discord

from adapters.discord import errors, ids
from adapters.for_platforms import Job, Parlor, servers

log = logging.getLogger(__name__)


async def report(client: discord.Client, parlor: Parlor, shard: int) -> None:
    """Tells the core of each. Call it once the shard has sent its channels. It outwaits a database outage."""

    async def read(job: Job) -> None:
        chosen = await servers.chosen_channels(job.connection, job.capabilities.name)
        parlor.tasks.spawn(_check(client, parlor, shard, chosen))

    await parlor.retries.submit(read)


async def _check(
    client: discord.Client, parlor: Parlor, shard: int, chosen: Mapping[str, Iterable[str]]
) -> None:
    for server, channels in chosen.items():
        guild = client.get_guild(ids.snowflake(server))
        if guild and guild.shard_id == shard and not guild.unavailable:
            for channel in channels:
                if await _is_deleted(client, ids.snowflake(channel), guild):
                    await parlor.channel_gone(channel)


async def _is_deleted(client: discord.Client, channel: int, guild: discord.Guild) -> bool:
    """An archived thread is missing from the cache too, so Discord is asked before a channel is given up."""
    try:
        if guild.get_channel_or_thread(channel) is None:
            await client.fetch_channel(channel)
    except discord.NotFound:
        return True
    except errors.FAILED_CALL as error:
        log.info("Could not learn whether channel %d still exists: %s", channel, error)
    return False
