"""A screen's picture goes in the same call as its text, and the text goes alone if that fails."""

import logging
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import TypeVar

import discord

from adapters.discord import errors
from bot import art
from bot.chat.picture import Picture
from bot.support.clock import Clock, within

log = logging.getLogger(__name__)
T = TypeVar("T")

UPLOAD_SECONDS = 3
_LONGEST_ALT = 1024


async def attached(
    picture: Picture | None,
    call: Callable[[list[discord.File]], Awaitable[T]],
    clock: Clock,
    seconds: float = UPLOAD_SECONDS,
) -> T:
    if picture and (png := art.png(picture)):
        try:
            async with within(clock, seconds):
                return await call(
                    [discord.File(BytesIO(png), "cards.png", description=picture.alt[:_LONGEST_ALT])]
                )
        except errors.FAILED_CALL as error:
            if not errors.may_be_the_pictures(error):
                raise
            log.warning("A message goes without its picture: %s", error)
    return await call([])
