"""Keeps the bot connected to Discord."""

import asyncio
import logging

import aiohttp
import discord

from adapters.config import Settings
from adapters.discord.client import DiscordBot
from adapters.wiring import open_parlor
from bot.clock import Clock
from games.common import Refusal

log = logging.getLogger(__name__)

_LONGEST_WAIT = 300


async def serve(settings: Settings, clock: Clock) -> None:
    async with DiscordBot() as bot, open_parlor(settings, bot.courier, clock) as bot.parlor:
        await _log_in(bot, settings.discord.token.removeprefix("Bot "), clock)
        try:
            await bot.connect()
        except discord.ConnectionClosed as error:
            raise Refusal(
                f"Discord closed the connection for good, with code {error.code}. Check DISCORD_TOKEN."
            ) from None


async def _log_in(bot: DiscordBot, token: str, clock: Clock) -> None:
    """Waits for Discord if it is out of reach: after an exit, a supervisor would log in again at once."""
    wait = 5
    while True:
        try:
            await bot.login(token)
        except (discord.LoginFailure, ValueError):
            raise Refusal(
                "Discord refused the token. In the Developer Portal, open your app's Bot page, "
                "press Reset Token, and put the new one in DISCORD_TOKEN."
            ) from None
        except (OSError, aiohttp.ClientError, discord.DiscordServerError, discord.RateLimited) as error:
            log.warning("Cannot reach Discord (%s). Trying again in %d seconds.", type(error).__name__, wait)
            await bot.http.close()
            waited = asyncio.Event()
            clock.call_at(clock.now() + wait, waited.set)
            await waited.wait()
            wait = min(2 * wait, _LONGEST_WAIT)
        else:
            return
