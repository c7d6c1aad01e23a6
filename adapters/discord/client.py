"""Turns Discord's events into the core's."""

import asyncio
import logging
from typing import Any

import discord

from adapters.discord import commands, errors, ids, interactions, permissions
from adapters.discord.platform import DiscordPlatform
from bot.chat.events import Message, Person
from bot.parlor import Parlor
from bot.support.clock import Clock

log = logging.getLogger(__name__)

_DECLARE_AGAIN_SECONDS = 60


class DiscordBot(discord.Client):
    """It works from ids alone, so it need not wait for discord.py's caches to fill."""

    parlor: Parlor

    def __init__(self, clock: Clock) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        self.clock = clock
        self.platform = DiscordPlatform(self, clock)

    async def setup_hook(self) -> None:
        assert self.application_id
        _survive_cancelling(self.http)
        await self.parlor.start()
        self.parlor.tasks.spawn(self._declare_commands(self.application_id))
        log.info(
            "Logged in to Discord as %s. Invite it to a server: %s",
            self.user,
            permissions.invite_link(self.application_id),
        )

    async def on_connect(self) -> None:
        self.parlor.tasks.spawn(self.parlor.serves_only([ids.server_id(guild.id) for guild in self.guilds]))
        await self.parlor.connected()
        log.info("Ready on Discord.")

    async def on_resumed(self) -> None:
        await self.parlor.connected()

    async def on_disconnect(self) -> None:
        self.parlor.disconnected()

    async def on_message(self, message: discord.Message) -> None:
        if ids.is_players_dm(message):
            self.platform.note_dm(ids.person_id(message.author.id), message.channel.id)
            await self.parlor.message(await ids.message(message))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.guild_id is None:
            await self.on_message(event.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        deleted_at = self.clock.now()
        if event.guild_id is None and (owner := await self.platform.owner_of(event.channel_id)):
            sent_at = discord.utils.snowflake_time(event.message_id).timestamp()
            await self.parlor.message(
                Message(Person(owner, ""), str(event.message_id), sent_at, None, deleted_at)
            )

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.parlor.channel_gone(ids.channel_id(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.parlor.channel_gone(ids.channel_id(event.thread_id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        channel = permissions.welcome_channel(guild)
        await self.parlor.installed(ids.server_id(guild.id), ids.channel_id(channel.id) if channel else None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.parlor.server_gone(ids.server_id(guild.id))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        request = interactions.request_of(interaction)
        ephemeral, place = self.platform.ephemeral, (request.person.id, request.channel)
        ephemeral.replying(place)
        try:
            replied = await interactions.respond(
                interaction, request, self.parlor.request(request), self.clock
            )
        except errors.FAILED_CALL as error:
            log.warning("A reply was lost, though its move was not: %s", error)
            return
        if replied:
            ephemeral.replied(place, interaction.followup)

    async def _declare_commands(self, application: int) -> None:
        """Games go on meanwhile, with the commands that Discord already has."""
        declared: Any = commands.declarations(self.parlor.services.slash_commands)
        try:
            await self.http.bulk_upsert_global_commands(application, declared)
        except errors.FAILED_CALL as error:
            log.error("Discord did not take the slash commands: %s", error)
            if errors.may_pass(error):
                self.clock.call_at(
                    self.clock.now() + _DECLARE_AGAIN_SECONDS,
                    lambda: self.parlor.tasks.spawn(self._declare_commands(application)),
                )


def _survive_cancelling(http: discord.http.HTTPClient) -> None:
    """discord.py holds every call while one waits out a global rate limit.

    It would hold them for ever if that one were cancelled for taking too long.
    """
    request = http.request

    async def guarded(*args: Any, **kwargs: Any) -> Any:  # noqa: ANN401
        try:
            return await request(*args, **kwargs)
        except asyncio.CancelledError:
            http._global_over.set()
            raise

    http.request = guarded  # type: ignore[method-assign]
