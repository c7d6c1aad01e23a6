"""Sends and reads Discord messages for the core."""

import re
from datetime import UTC, datetime

import discord
from cachetools import LRUCache
from msgspec.structs import replace

from adapters.discord import errors, ids, permissions, pictures, render
from adapters.discord.ephemeral import EphemeralReplies
from bot.chat.events import Message, Person
from bot.chat.picture import Picture
from bot.chat.platform import Capabilities, MessageGone, Post
from bot.support.clock import Clock, within

_REMEMBERED = 20_000
_HISTORY_SECONDS = 15  # Every table waits while a history is read.
_LONGEST_HISTORY = 2500
_NO_ID = "0"  # For a message that cannot be edited.


class DiscordPlatform:
    # Discord allows 50 calls a second. Receipts stop short of that, to keep some for flips and reveals.
    capabilities = Capabilities(
        "discord", max_length=2000, calls_a_second=35, most_calls_a_second=50, draws=True
    )

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client = client
        self._clock = clock
        self._dm_of: LRUCache[str, int] = LRUCache(_REMEMBERED)
        self._owner_of: LRUCache[int, str] = LRUCache(_REMEMBERED)
        self.ephemeral = EphemeralReplies(clock)
        self.capabilities = replace(self.capabilities, is_member=self._is_member)

    def note_dm(self, person: str, channel: int) -> None:
        self._dm_of[person], self._owner_of[channel] = channel, person

    async def owner_of(self, channel: int) -> str | None:
        """Whose DM this is. A deletion says only where it happened."""
        if channel not in self._owner_of:
            found = await self._client.fetch_channel(channel)
            if isinstance(found, discord.DMChannel) and found.recipient:
                self.note_dm(ids.person_id(found.recipient.id), channel)
        return self._owner_of.get(channel)

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        text, view = render.content(post.screen), render.components(post.screen)
        with errors.translated():
            if post.only and await self.ephemeral.send((post.only, post.to), post.screen):
                return _NO_ID
            channel = await self._channel(post.to)
            try:
                sent = await pictures.attached(
                    self._picture(post),
                    lambda files: channel.send(
                        text, view=view, files=files or discord.utils.MISSING, nonce=nonce
                    ),
                    self._clock,
                )
            except discord.NotFound as error:
                if error.code != errors.UNKNOWN_MESSAGE:
                    raise
                return _NO_ID  # An earlier try got through, and someone has deleted it since.
            return str(sent.id)

    async def edit(self, post: Post, message: str) -> None:
        if message == _NO_ID:
            raise MessageGone
        text, view = render.content(post.screen), render.components(post.screen)
        with errors.translated():
            target = (await self._channel(post.to)).get_partial_message(int(message))
            try:
                await pictures.attached(
                    self._picture(post),
                    lambda files: target.edit(content=text, view=view, attachments=files),
                    self._clock,
                )
            except discord.HTTPException as error:
                if error.code in errors.CANNOT_EDIT:
                    raise MessageGone from error
                raise

    async def history(self, person: Person, since: float) -> list[Message] | None:
        async with within(self._clock, _HISTORY_SECONDS):
            with errors.translated():
                channel = await self._channel(person.id)
                after = datetime.fromtimestamp(since - 1, UTC)
                found = [
                    dm
                    async for dm in channel.history(limit=_LONGEST_HISTORY, after=after, oldest_first=False)
                ]
                if len(found) == _LONGEST_HISTORY:
                    return None  # The core would take whatever was cut off for deleted.
                return [await ids.message(dm) for dm in reversed(found) if ids.is_players_dm(dm)]

    def person_named(self, text: str) -> Person | None:
        mention = re.fullmatch(r"<@!?(\d+)>", text)
        return Person(ids.person_id(int(mention[1])), "") if mention else None

    async def _is_member(self, server: str, person: str) -> bool:
        """Asking after one member needs no privileged intent."""
        try:
            await self._client.http.get_member(ids.snowflake(server), ids.snowflake(person))
        except discord.NotFound:
            return False
        return True

    async def _channel(self, address: str) -> discord.PartialMessageable:
        if not ids.is_person(address):
            return self._client.get_partial_messageable(ids.snowflake(address))
        if address not in self._dm_of:
            self.note_dm(address, (await self._client.create_dm(discord.Object(ids.snowflake(address)))).id)
        return self._client.get_partial_messageable(self._dm_of[address], type=discord.ChannelType.private)

    def _picture(self, post: Post) -> Picture | None:
        """None where it is known that Discord would refuse it."""
        if post.screen.picture is None or ids.is_person(post.to):
            return post.screen.picture
        return post.screen.picture if permissions.may_attach(self._client, ids.snowflake(post.to)) else None
