"""Posts in a channel for one person alone, which Discord allows only as follow-ups to a recent reply."""

import asyncio
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from adapters.discord import errors, pictures, render
from bot.chat.screen import Screen
from bot.support.clock import Clock

Place = tuple[str, str | None]  # A person and a channel.

_REMEMBERED = 20_000
_TOKEN_SECONDS = 14 * 60  # An interaction's token lasts 15 minutes.


class EphemeralReplies:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._replying: WeakValueDictionary[Place, asyncio.Task[object]] = WeakValueDictionary()
        self._followups: TTLCache[Place, discord.Webhook] = TTLCache(_REMEMBERED, _TOKEN_SECONDS, clock.now)

    def replying(self, place: Place) -> None:
        """A whisper waits for the calling task, whose reply it may then follow up."""
        if task := asyncio.current_task():
            self._replying[place] = task

    def replied(self, place: Place, followup: discord.Webhook) -> None:
        self._followups[place] = followup

    async def send(self, place: Place, screen: Screen) -> bool:
        """False if there is no reply to follow up."""
        if reply := self._replying.get(place):
            await asyncio.wait([reply])
        followup = self._followups.get(place)
        if followup is None:
            return False
        text, view = render.content(screen), render.components(screen)
        try:
            await pictures.attached(
                screen.picture,
                lambda files: followup.send(text, view=view, files=files, ephemeral=True),
                self._clock,
            )
        except discord.HTTPException as error:
            if error.status != 401 and errors.may_pass(error):  # A 401 here is the interaction's token.
                raise
            return False
        return True
