"""Keeps the bot connected to Discord."""

import asyncio
import logging
import re

import discord

from adapters.backoff import backoff
from adapters.config import Settings
from adapters.discord import errors
from adapters.discord.client import DiscordBot
from adapters.wiring import open_parlor
from bot.support.clock import Clock, sleep
from games.common import Refusal

log = logging.getLogger(__name__)

_FIRST_WAIT = 5
_TOKEN = re.compile(r"""[\s"']*(?:Bot\s+)?([\w.-]+)[\s"']*""", re.ASCII)
WRONG_TOKEN = (
    "Discord refused the token. In the Developer Portal, open your app's Bot page, "
    "press Reset Token, and put the new one in DISCORD_TOKEN."
)
_CLOSED = {
    4004: WRONG_TOKEN,
    4011: "This bot is in 2,500 servers or more, where Discord asks for shards. It runs only one.",
}


def token_of(settings: Settings) -> str:
    """Without the quotes, spaces or "Bot " that may have been pasted with it."""
    if token := _TOKEN.fullmatch(settings.discord.token):
        return token[1]
    raise Refusal(WRONG_TOKEN)


async def serve(settings: Settings, clock: Clock) -> None:
    """Waits for Discord when it is out of reach: after an exit, a supervisor would log in again at once."""
    token = token_of(settings)
    async with (
        DiscordBot(clock) as bot,
        open_parlor(settings, bot.platform, clock, deals_ahead=True) as bot.parlor,
    ):
        await _log_in(bot, token)
        await _spare_the_sessions(bot)
        try:
            await _listen(bot)
        finally:
            _stop_handlers()


def _stop_handlers() -> None:
    """discord.py leaves them running, and they would reply on a session that has closed."""
    for task in asyncio.all_tasks():
        if task.get_name().startswith("discord.py: on_"):
            task.cancel()


async def _log_in(bot: DiscordBot, token: str) -> None:
    for wait in backoff(_FIRST_WAIT):
        try:
            await bot.login(token)
            return
        except discord.LoginFailure:
            raise Refusal(WRONG_TOKEN) from None
        except errors.FAILED_CALL as error:
            log.warning("Cannot reach Discord (%s). Trying again in %d seconds.", type(error).__name__, wait)
        await bot.http.close()
        bot.http.connector = discord.utils.MISSING  # It was closed too, and the next login would reuse it.
        await sleep(bot.clock, wait)


async def _spare_the_sessions(bot: DiscordBot) -> None:
    """Discord resets the token of a bot that uses up its day's sessions, so the last half are spread out."""
    try:
        _, _, sessions = await bot.http.get_bot_gateway()
    except (discord.GatewayNotFound, *errors.FAILED_CALL):
        return
    if sessions["remaining"] < sessions["total"] / 2:
        wait = sessions["reset_after"] / 1000 / max(sessions["remaining"], 1)
        log.warning("The bot has been restarted very often today. Connecting in %d seconds.", wait)
        await sleep(bot.clock, wait)


async def _listen(bot: DiscordBot) -> None:
    for wait in backoff(_FIRST_WAIT):
        try:
            await bot.connect()
            return
        except discord.ConnectionClosed as error:
            raise Refusal(
                _CLOSED.get(error.code, f"Discord hung up for good, with code {error.code}.")
            ) from None
        except AttributeError:
            if bot.ws is not None:
                raise
        # discord.py reconnects by itself, except when its very first connection fails.
        log.warning("Cannot reach Discord's gateway. Trying again in %d seconds.", wait)
        await sleep(bot.clock, wait)
