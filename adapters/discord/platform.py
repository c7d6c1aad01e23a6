"""Sends and reads Discord messages for the core."""

import re
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import discord
from msgspec.structs import replace

from adapters.discord import errors, ids, messages, permissions, pictures, render, roles
from adapters.discord.dm_channels import DmChannels
from adapters.discord.interactions import EphemeralReplies
from bot.chat.events import Message, Person, Role
from bot.chat.platform import Capabilities, MessageGone, Post
from bot.chat.screen import Screen
from bot.parlor import Parlor
from bot.support.clock import PlatformClock, within

_HISTORY_SECONDS = 15  # The person's table waits meanwhile.
_LONGEST_HISTORY = 2500
_NO_ID = "0"  # Given to the core as the id of a message that cannot be edited.


class DiscordPlatform:
    # Discord allows 50 calls a second. Receipts stop short of that, to keep some for flips and reveals.
    capabilities = Capabilities(
        "discord", max_length=2000, calls_a_second=35, most_calls_a_second=50, bulk_seconds=1, time_outs=True
    )

    def __init__(
        self,
        client: discord.Client,
        clock: PlatformClock,
        parlor: Callable[[], Parlor],
        ping: Callable[[], Awaitable[None]],
    ) -> None:
        """`parlor` gives the core, which is built after its platform."""
        self._client = client
        self._clock = clock
        self._parlor = parlor
        self.dms = DmChannels(client, clock, parlor)
        self.ephemeral = EphemeralReplies(clock)
        self.capabilities = replace(self.capabilities, role_of=self._role_of, ping=ping)

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        view = render.components(post.screen)
        with errors.translated():
            if post.only and await self.ephemeral.send((post.only, post.to), post.screen):
                return _NO_ID
            channel, asked_at = await self._channel(post.to), self._clock.host.now()
            try:
                sent = await pictures.send_with(
                    self._screen(post),
                    lambda text, files: channel.send(
                        text, view=view, files=files or discord.utils.MISSING, nonce=nonce
                    ),
                    self._clock,
                )
            except discord.NotFound as error:
                if error.code != errors.UNKNOWN_MESSAGE:
                    raise
                return _NO_ID  # An earlier try got through, and someone has deleted it since.
            if not post.maybe_sent:  # Or the nonce may have brought back a message of an earlier try.
                self._clock.observe(sent.created_at.timestamp(), asked_at, precision=0.001)
            return str(sent.id)

    async def edit(self, post: Post, message: str) -> None:
        if message == _NO_ID:
            raise MessageGone
        view = render.components(post.screen)
        with errors.translated():
            target = (await self._channel(post.to)).get_partial_message(int(message))
            try:
                await pictures.send_with(
                    self._screen(post),
                    lambda text, files: target.edit(content=text, view=view, attachments=files),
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
                dms = filter(messages.is_players_dm, reversed(found))
                return [await messages.read(dm, self._clock) for dm in dms]

    def person_named(self, text: str) -> Person | None:
        mention = re.fullmatch(r"<@!?(\d+)>", text)
        return Person(ids.person_id(int(mention[1])), "") if mention else None

    def role_named(self, text: str) -> None:
        """A role can be named only by a slash command's own option, which comes with its id."""

    async def _role_of(self, server: str, person: str) -> Role:
        role, named = await roles.look_up(
            self._client, ids.snowflake(server), ids.snowflake(person), self._clock.now()
        )
        if named:  # Discord sends no event for a new nickname without a privileged intent.
            self._parlor().tasks.spawn(self._parlor().renamed(server, named))
        return role

    async def _channel(self, address: str) -> discord.PartialMessageable:
        if not ids.is_person(address):
            return self._client.get_partial_messageable(ids.snowflake(address))
        channel = await self.dms.channel_of(address)
        return self._client.get_partial_messageable(channel, type=discord.ChannelType.private)

    def _screen(self, post: Post) -> Screen:
        """The post's screen, without its picture if the bot is known to lack Attach Files in that channel."""
        if not post.screen.picture or ids.is_person(post.to):
            return post.screen
        may_attach = permissions.may_attach(self._client, ids.snowflake(post.to))
        return post.screen if may_attach else replace(post.screen, picture=None)
