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
        """Notes that the calling task is answering an interaction, so that `send` waits for that reply."""
        if task := asyncio.current_task():
            self._replying[place] = task

    def replied(self, place: Place, followup: discord.Webhook) -> None:
        self._followups[place] = followup

    async def send(self, place: Place, screen: Screen) -> bool:
        """False if the person has had no reply in that channel that can still be followed up."""
        if reply := self._replying.get(place):
            await asyncio.wait([reply])
        followup = self._followups.get(place)
        if followup is None:
            return False
        view = render.components(screen)
        try:
            await pictures.send_with(
                screen,
                lambda text, files: followup.send(text, view=view, files=files, ephemeral=True),
                self._clock,
            )
        except discord.HTTPException as error:
            if error.status != 401 and errors.is_temporary(error):  # A 401 here means an expired token.
                raise
            return False
        return True
