"""Discord's part of `wordparlor doctor`: the token, and the bot's permissions in each server.

It makes one HTTP call at a time and opens no gateway session, so it does not disturb a running bot.
"""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from adapters.discord import errors, permissions
from adapters.discord.serve import WRONG_TOKEN, token_of
from adapters.for_platforms import (
    PATIENCE_SECONDS,
    Connector,
    Findings,
    Refusal,
    Settings,
    Severity,
    Unanswered,
    counted,
    listed,
    out_of_reach,
)

_NAMES = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}
ENDPOINT_IS_SET = (
    "Commands go to another address. Clear Interactions Endpoint URL "
    "in the Developer Portal, on your app's General Information page."
)


@asynccontextmanager
async def logged_in(
    token: str, if_wrong: str = WRONG_TOKEN, trace: aiohttp.TraceConfig | None = None
) -> AsyncIterator[discord.Client]:
    """A client for HTTP calls alone, whose messages notify nobody."""
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refusal(if_wrong)
    logging.getLogger("discord").setLevel(logging.ERROR)
    async with discord.Client(
        intents=discord.Intents.none(),
        allowed_mentions=discord.AllowedMentions.none(),
        connector=Connector(),
        http_trace=trace or aiohttp.TraceConfig(),
    ) as client:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await client.login(token)
        except discord.LoginFailure:
            raise Refusal(if_wrong) from None
        except errors.FAILED_CALL as error:
            raise Unanswered("Discord", error) from None
        yield client


async def check(settings: Settings) -> Findings:
    async with logged_in(token_of(settings)) as client:
        try:
            async for finding in _app_and_servers(client):
                yield finding
        except errors.FAILED_CALL as error:
            yield out_of_reach("Discord", error)


async def _app_and_servers(client: discord.Client) -> Findings:
    assert client.user and client.application
    yield Severity.OK, f"The token is that of “{client.user.name}”."
    if client.application.interactions_endpoint_url:
        yield Severity.PROBLEM, ENDPOINT_IS_SET
    link, sound = permissions.invite_link(client.application.id), 0
    async with asyncio.timeout(2 * PATIENCE_SECONDS):
        servers = [server async for server in client.fetch_guilds(limit=None, with_counts=False)]
    for server in servers:
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            missing = await _missing(client, server.id, client.user.id)
        sound += not missing
        if missing:
            mend = f"Grant that to its role under Server Settings, Roles, or invite it again: {link}"
            yield Severity.PROBLEM, f"In “{server.name}” the bot lacks {listed(missing)}. {mend}"
    if sound:
        yield Severity.OK, f"The bot has every permission that it needs in {counted(sound, 'server')}."
    if not servers:
        yield Severity.NOTE, f"The bot is in no server yet. Invite it: {link}"


async def _missing(client: discord.Client, server: int, user: int) -> list[str]:
    """The permissions that the bot lacks in the channel where it has most: a server may keep it to one."""
    guild = await client.fetch_guild(server, with_counts=False)
    me = await guild.fetch_member(user)
    channels = [
        channel for channel in await guild.fetch_channels() if isinstance(channel, discord.TextChannel)
    ]
    held = [channel.permissions_for(me) for channel in channels] or [me.guild_permissions]
    lacks = ([name for name, lacking in permissions.NEEDED & ~each if lacking] for each in held)
    return [_NAMES.get(name, name.replace("_", " ").title()) for name in min(lacks, key=len)]
