"""Finds the DM channel of a person, and opens one only when none is known.

Discord refuses (error 40003), and may block, a bot that opens many DMs quickly. So the ids of open DMs are
saved in the database, and a restart does not have to open them again.
"""

import logging
from collections.abc import Callable

import discord
from cachetools import LRUCache, TTLCache

from adapters.discord import ids
from adapters.for_platforms import Clock, Parlor
from bot.storage import discord_dms

log = logging.getLogger(__name__)

_SAVE_AGAIN_SECONDS = 24 * 3600
_REMEMBERED = 20_000


class DmChannels:
    def __init__(self, client: discord.Client, clock: Clock, parlor: Callable[[], Parlor]) -> None:
        self._client = client
        self._parlor = parlor
        self._channels = LRUCache[str, int](_REMEMBERED)
        self._owners = LRUCache[int, str](_REMEMBERED)
        self._saved = TTLCache[str, bool](_REMEMBERED, _SAVE_AGAIN_SECONDS, clock.now)

    def remember(self, person: str, channel: int) -> None:
        self._channels[person], self._owners[channel] = channel, person

    async def channel_of(self, person: str) -> int:
        channel = self._channels.get(person)
        if channel is None:
            channel = await self._load(person) or await self._open(person)
            self.remember(person, channel)
        if person not in self._saved:
            self._saved[person] = True
            self._parlor().tasks.spawn(self._save(person, channel))
        return channel

    async def owner_of(self, channel: int) -> str | None:
        """Whose DM this is. The event for a deleted message names only its channel."""
        if channel not in self._owners:
            found = await self._client.fetch_channel(channel)
            if isinstance(found, discord.DMChannel) and found.recipient:
                self.remember(ids.person_id(found.recipient.id), channel)
        return self._owners.get(channel)

    async def _open(self, person: str) -> int:
        return (await self._client.create_dm(discord.Object(ids.snowflake(person)))).id

    async def _load(self, person: str) -> int | None:
        return await self._parlor().engine.run(
            lambda job: discord_dms.channel_of(job.connection, person, self._bot_id), shared_lock=True
        )

    async def _save(self, person: str, channel: int) -> None:
        try:
            await self._parlor().engine.run(
                lambda job: discord_dms.save(job.connection, person, self._bot_id, channel, job.now),
                shared_lock=True,
            )
        except Exception as error:  # The database is down, which the core reports. The next DM saves the id.
            log.debug("The id of a DM was not saved: %r", error)
            self._saved.pop(person, None)

    @property
    def _bot_id(self) -> int:
        assert self._client.user
        return self._client.user.id
