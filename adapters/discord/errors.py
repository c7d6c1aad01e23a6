"""Discord's errors, sorted into those worth another try and those that a person has to mend."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from adapters.discord import permissions
from adapters.for_platforms import TryLater, Undeliverable

log = logging.getLogger(__name__)

FAILED_CALL = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
MISSING_PERMISSIONS = 50013
ANSWERED_ALREADY = 40060
CANNOT_EDIT = (UNKNOWN_MESSAGE, 30046, 50083)  # Gone, edited too often, or in an archived thread.
HAS_THREAD_ALREADY = 160004
ENTRY_POINT_LEFT_OUT = 50240
_TEMPORARY = (40003, 40004)  # Opening DMs too fast, and sending disabled for a while.
_DMS_CLOSED = (
    "To let me DM you, open this server's menu, choose Privacy Settings and turn on Direct Messages. "
    "If you have blocked me, unblock me."
)
_REASONS = {
    UNKNOWN_CHANNEL: "The channel was deleted.",
    permissions.MISSING_ACCESS: permissions.NO_ACCESS,
    MISSING_PERMISSIONS: permissions.CANNOT_POST,
    50007: _DMS_CLOSED,
    50278: _DMS_CLOSED,
    50083: permissions.THREAD_CLOSED,
    160005: permissions.THREAD_CLOSED,
}


def is_temporary(error: Exception) -> bool:
    """Whether to try again later.

    A reset token (401) and a block by Discord's proxy (403 with no code) count: they should end no game.
    """
    if not isinstance(error, discord.HTTPException):
        return True
    return (
        error.status >= 500
        or error.status in (401, 429)
        or (error.status, error.code) == (403, 0)
        or error.code in _TEMPORARY
    )


def may_be_the_pictures(error: Exception) -> bool:
    """Whether the same message could get through without its picture."""
    if not isinstance(error, discord.HTTPException):
        return not isinstance(error, discord.RateLimited)
    return error.code == MISSING_PERMISSIONS or not (
        error.status in (401, 404, 429) or error.code in _REASONS
    )


@contextmanager
def translated() -> Iterator[None]:
    """Raises the core's TryLater and Undeliverable in place of the errors of discord.py that mean those."""
    try:
        yield
    except discord.RateLimited as error:
        raise TryLater(error.retry_after) from error
    except discord.HTTPException as error:
        if is_temporary(error):
            raise
        if error.code not in _REASONS:
            log.error("Discord refused a message: %s", error)
        raise Undeliverable(
            _REASONS.get(error.code, f"Discord refused my message (error {error.code}).")
        ) from error
