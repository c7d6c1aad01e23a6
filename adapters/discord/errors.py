"""Discord's errors, as the core knows them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from adapters.discord import permissions
from bot.chat.platform import TryLater, Undeliverable

log = logging.getLogger(__name__)

FAILED_CALL = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_MESSAGE = 10008
ANSWERED_ALREADY = 40060
CANNOT_EDIT = (UNKNOWN_MESSAGE, 30046, 50083)  # Gone, edited too often, or in an archived thread.
_FOR_NOW = (40003, 40004)  # Opening DMs too fast, and sending disabled for a while.
_DMS_CLOSED = "I cannot DM you. Allow direct messages in this server's Privacy Settings."
_THREAD_CLOSED = "That thread is locked or archived. Reopen it, or play in a channel."
_SHUT = {
    10003: "The channel was deleted.",
    50001: permissions.MEND,
    50013: permissions.MEND,
    50007: _DMS_CLOSED,
    50278: _DMS_CLOSED,
    50083: _THREAD_CLOSED,
    160005: _THREAD_CLOSED,
}


def may_pass(error: Exception) -> bool:
    """A reset token (401) and a block by Discord's proxy (403 with no code) are not one table's fault."""
    if not isinstance(error, discord.HTTPException):
        return True
    return (
        error.status >= 500
        or error.status in (401, 429)
        or (error.status, error.code) == (403, 0)
        or error.code in _FOR_NOW
    )


def may_be_the_pictures(error: Exception) -> bool:
    """Whether the same message could get through without its picture."""
    if not isinstance(error, discord.HTTPException):
        return not isinstance(error, discord.RateLimited)
    return error.code == 50013 or not (error.status in (401, 404, 429) or error.code in _SHUT)


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise TryLater(error.retry_after) from error
    except discord.HTTPException as error:
        if may_pass(error):
            raise
        if error.code not in _SHUT:
            log.error("Discord refused a message: %s", error)
        raise Undeliverable(
            _SHUT.get(error.code, f"Discord refused my message (error {error.code}).")
        ) from error
