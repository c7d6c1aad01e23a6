"""Sends and reads Discord messages for the core."""

import re
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import discord
from cachetools import LRUCache
from msgspec.structs import replace

from adapters.discord import errors, ids, internals, messages, permissions, pictures, render, roles
from adapters.discord.dm_channels import DmChannels
from adapters.discord.interactions import EPHEMERAL, EphemeralReplies
from adapters.for_platforms import (
    Capabilities,
    Message,
    MessageGone,
    Parlor,
    Person,
    PlatformClock,
    Post,
    Reaction,
    Role,
    Screen,
    Undeliverable,
    within,
)

_HISTORY_SECONDS = 15  # The person's table waits meanwhile.
_LONGEST_HISTORY = 2500
_LONGEST_THREAD_NAME = 100
_REMEMBERED = 20_000
_MARKS = {True: "✅", False: "❌"}
_NO_ID = "0"  # Given to the core as the id of a message that cannot be edited.


class DiscordPlatform:
    # Discord allows 50 calls a second. Receipts stop short of that, to keep some for flips and reveals.
    capabilities = Capabilities(
        "discord",
        max_length=2000,
        calls_a_second=35,
        most_calls_a_second=50,
        bulk_seconds=1,
        time_outs=True,
        free_secrets=True,
        lasting_replies=True,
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
        self._threads = _GameThreads()
        self.ephemeral = EphemeralReplies(clock)
        self.capabilities = replace(self.capabilities, role_of=self._role_of, ping=ping, react=self._react)

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        """The id of a message in a game's thread is followed by the thread's."""
        with errors.translated():
            if post.only and (sent := await self.ephemeral.send((post.only, post.to), post.screen)):
                return sent
            if post.secret:
                return ""
            channel = await self._channel(post.to)
            thread = int(parent) if parent and await self._threads.is_usable(channel, parent) else None
        if thread:
            try:
                message = await self._send_to(self._client.get_partial_messageable(thread), post, nonce)
                return f"{message} {thread}"
            except Undeliverable:  # It was deleted or locked, and the game goes on in the channel.
                self._threads.lost(thread)
        message = await self._send_to(channel, post, nonce)
        self._threads.note_card(post, message)
        return message

    async def edit(self, post: Post, message: str) -> None:
        message, _, thread = message.partition(" ")
        if message == _NO_ID:
            raise MessageGone
        with errors.translated():
            if message.startswith(EPHEMERAL):
                return await self.ephemeral.edit(message, post.screen)
            channel = await self._channel(ids.channel_id(int(thread)) if thread else post.to)
            target, view = channel.get_partial_message(int(message)), render.components(post.screen)
            try:
                await pictures.send_with(
                    self._screen(post),
                    lambda text, files: target.edit(content=text, view=view, attachments=files),
                    self._clock,
                )
            except discord.HTTPException as error:
                if error.code in errors.CANNOT_EDIT or (thread and not errors.is_temporary(error)):
                    raise MessageGone from error
                raise
        return None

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

    async def _send_to(self, channel: discord.PartialMessageable, post: Post, nonce: str) -> str:
        view, asked_at = render.components(post.screen), self._clock.machine.now()

        def send(text: str, files: list[discord.File]) -> Awaitable[discord.Message]:
            return channel.send(
                text,
                view=view,
                files=files or discord.utils.MISSING,
                nonce=nonce,
                silent=post.silent,
                allowed_mentions=render.allowed_mentions(post.screen),
            )

        with errors.translated():
            try:
                sent = await pictures.send_with(self._screen(post), send, self._clock)
            except discord.NotFound as error:
                if error.code != errors.UNKNOWN_MESSAGE:
                    raise
                return _NO_ID  # An earlier try got through, and someone has deleted it since.
        if not post.maybe_sent:  # Or the nonce may have brought back a message of an earlier try.
            self._clock.observe(sent.created_at.timestamp(), asked_at, precision=0.001)
        return str(sent.id)

    async def _react(self, reaction: Reaction) -> None:
        dm = (await self._channel(reaction.person)).get_partial_message(int(reaction.message))
        await dm.add_reaction(_MARKS[reaction.good])
        if reaction.replaces and self._client.user:
            await dm.remove_reaction(_MARKS[not reaction.good], self._client.user)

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


class _GameThreads:
    """The thread under each table's card, on a server that wants them. A thread has its message's id."""

    def __init__(self) -> None:
        self._usable = LRUCache[int, bool](_REMEMBERED)
        self._titles = LRUCache[str, str](_REMEMBERED)  # Of cards, by message.

    def note_card(self, post: Post, message: str) -> None:
        if post.table and post.slot == post.table:
            self._titles[message] = post.screen.title

    def lost(self, thread: int) -> None:
        self._usable[thread] = False

    async def is_usable(self, channel: discord.PartialMessageable, card: str) -> bool:
        """Starts the thread if need be. That fails without Create Public Threads, or inside a thread."""
        if (thread := int(card)) not in self._usable:
            name = self._titles.get(card) or "Word game"
            try:
                await internals.start_thread(channel, thread, name[:_LONGEST_THREAD_NAME])
            except discord.HTTPException as error:
                if errors.is_temporary(error):
                    raise
                self._usable[thread] = error.code == errors.HAS_THREAD_ALREADY
            else:
                self._usable[thread] = True
        return self._usable[thread]
