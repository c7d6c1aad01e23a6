"""Logs in to Discord, and runs the bot there until it is cancelled."""

import logging
import re
from itertools import count

import discord

from adapters.discord import errors, internals
from adapters.discord.client import DiscordBot
from adapters.discord.settings import DiscordSettings
from adapters.for_platforms import Clock, Refusal, Settings, backoff, open_parlor, sleep

log = logging.getLogger(__name__)

_FIRST_WAIT = 5
_TOKEN = re.compile(r"""[\s"']*(?:Bot\s+)?([\w.-]+)[\s"']*""", re.ASCII)
WRONG_TOKEN = (
    "Discord refused the token. In the Developer Portal, open your app's Bot page, "
    "press Reset Token, and put the new one in DISCORD_TOKEN."
)
_TOKEN_REFUSED, _MORE_SHARDS_NEEDED = 4004, 4011  # Codes with which the gateway hangs up.


def token_of(settings: Settings) -> str:
    """The token, without the quotes, spaces or "Bot " that may have been pasted with it."""
    if token := _TOKEN.fullmatch(settings.section(DiscordSettings).token):
        return token[1]
    raise Refusal(WRONG_TOKEN)


async def serve(settings: Settings, clock: Clock) -> None:
    """Waits for Discord when it is out of reach: after an exit, a supervisor would log in again at once."""
    token = token_of(settings)
    async with (
        DiscordBot(clock) as bot,
        open_parlor(settings, bot.platform, bot.clock, warms_up=True, sharing="stand by") as bot.parlor,
    ):
        await _log_in(bot, token)
        try:
            await _listen(bot)
        finally:
            internals.cancel_event_handlers()


async def _log_in(bot: DiscordBot, token: str) -> None:
    for failures in count(1):
        try:
            await bot.login(token)
            return
        except discord.LoginFailure:
            raise Refusal(WRONG_TOKEN) from None
        except errors.FAILED_CALL as error:
            await internals.forget_failed_login(bot)
            await _wait_for_discord(bot.clock, failures, type(error).__name__)


async def _listen(bot: DiscordBot) -> None:
    """Connects as many shards as Discord advises, and asks again if the bot outgrows them."""
    for failures in count(1):
        try:
            shards, url, sessions = await internals.gateway_advice(bot)
            await _spare_the_sessions(bot.clock, sessions, shards)
            await bot.gateway.run(url, shards, sessions.max_concurrency)
        except discord.ConnectionClosed as error:
            if error.code == _TOKEN_REFUSED:
                raise Refusal(WRONG_TOKEN) from None
            if error.code != _MORE_SHARDS_NEEDED:
                raise Refusal(f"Discord hung up for good, with code {error.code}.") from None
            await _wait_for_discord(bot.clock, failures, "it wants more shards")
        except (discord.GatewayNotFound, *errors.FAILED_CALL) as error:
            await _wait_for_discord(bot.clock, failures, type(error).__name__)


async def _wait_for_discord(clock: Clock, failures: int, cause: str) -> None:
    wait = backoff(clock, failures, _FIRST_WAIT)
    log.warning("Cannot reach Discord (%s). Trying again in %d seconds.", cause, wait)
    await sleep(clock, wait)


async def _spare_the_sessions(clock: Clock, sessions: discord.SessionStartLimits, shards: int) -> None:
    """Discord resets the token of a bot that uses up its day's sessions, so the last half are spread out."""
    if sessions.remaining < sessions.total / 2:
        wait = sessions.reset_after / 1000 / max(sessions.remaining // shards, 1)
        log.warning("The bot has been restarted very often today. Connecting in %d seconds.", wait)
        await sleep(clock, wait)
