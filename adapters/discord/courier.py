"""Sends and reads Discord messages for the core."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import discord
from cachetools import LRUCache

from adapters.discord import ids, permissions, render
from bot.courier import MessageGone, Post, Shut, Traits, TryLater
from bot.events import Message, Person

log = logging.getLogger(__name__)

_REMEMBERED = 20_000
_LONGEST_HISTORY = 500
_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_CANNOT_EDIT = (_UNKNOWN_MESSAGE, 30046, 50083)  # Gone, edited too often, or in an archived thread.
_OPENING_DMS_TOO_FAST = 40003


class DiscordCourier:
    # Discord allows 50 calls a second. The rest is kept for flips and reveals.
    traits = Traits("discord", room=2000, calls_a_second=35)

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._dm_of: LRUCache[str, int] = LRUCache(_REMEMBERED)
        self._owner_of: LRUCache[int, str] = LRUCache(_REMEMBERED)
        # A private line in a channel can only follow up one of that person's interactions.
        self._followups: LRUCache[tuple[str, str], discord.Webhook] = LRUCache(_REMEMBERED // 10)

    def note_dm(self, person: str, channel: int) -> None:
        self._dm_of[person], self._owner_of[channel] = channel, person

    def owner_of(self, channel: int) -> str | None:
        """Whose DM this is. A deletion says only where it happened."""
        return self._owner_of.get(channel)

    def note_interaction(self, person: str, channel: str, interaction: discord.Interaction) -> None:
        self._followups[person, channel] = interaction.followup

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        text, view = render.content(post.screen), render.components(post.screen)
        if post.only and (followup := self._followups.get((post.only, post.to))):
            with suppress(discord.HTTPException):
                await followup.send(text, view=view, ephemeral=True)
                return nonce
        with _translated():
            try:
                return str((await (await self._channel(post.to)).send(text, view=view, nonce=nonce)).id)
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                return "0"  # An earlier try got through, and someone has deleted it since.

    async def edit(self, post: Post, message: str) -> None:
        with _translated():
            target = (await self._channel(post.to)).get_partial_message(int(message))
            await target.edit(content=render.content(post.screen), view=render.components(post.screen))

    async def history(self, person: Person, since: float) -> list[Message] | None:
        channel = await self._channel(person.id)
        found = [
            dm
            async for dm in channel.history(
                limit=_LONGEST_HISTORY, after=datetime.fromtimestamp(since - 1, UTC)
            )
        ]
        return [ids.message(dm) for dm in found if ids.is_players_dm(dm)]

    def person_named(self, text: str) -> Person | None:
        mention = re.fullmatch(r"<@!?(\d+)>", text)
        return Person(ids.person_id(int(mention[1])), "") if mention else None

    async def _channel(self, address: str) -> discord.PartialMessageable:
        if not ids.is_person(address):
            return self._client.get_partial_messageable(ids.snowflake(address))
        if address not in self._dm_of:
            self.note_dm(address, (await self._client.create_dm(discord.Object(ids.snowflake(address)))).id)
        return self._client.get_partial_messageable(self._dm_of[address], type=discord.ChannelType.private)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise TryLater(error.retry_after) from error
    except discord.HTTPException as error:
        if error.code in _CANNOT_EDIT:
            raise MessageGone from error
        if error.status >= 500 or error.status == 429 or error.code == _OPENING_DMS_TOO_FAST:
            raise
        if error.code == _UNKNOWN_CHANNEL:
            raise Shut("The channel was deleted.") from error
        if error.status == 403:
            raise Shut(permissions.MEND) from error
        log.error("Discord refused a message: %s", error)
        raise Shut(f"Discord refused my message (error {error.code}).") from error
