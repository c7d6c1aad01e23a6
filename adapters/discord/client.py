"""Turns Discord's events into the core's."""

import logging

import aiohttp
import discord
from msgspec.structs import replace

from adapters.discord import (
    commands,
    deleted_channels,
    errors,
    ids,
    interactions,
    internals,
    messages,
    permissions,
    pictures,
)
from adapters.discord.gateway import DM_SHARD, Gateway
from adapters.discord.platform import DiscordPlatform
from adapters.for_platforms import (
    Clock,
    Connector,
    Form,
    Message,
    Parlor,
    Person,
    PlatformClock,
    Reply,
    Request,
    follow_date_header,
    within,
)

log = logging.getLogger(__name__)

_DECLARE_AGAIN_SECONDS = 60


class DiscordBot(discord.AutoShardedClient):
    """The Discord client. It works from ids alone, so it need not wait for discord.py's caches to fill.

    Give `clock`, which follows Discord's time, to the core. Set `parlor`, log in, and then run `gateway`.
    """

    parlor: Parlor

    def __init__(self, host_clock: Clock) -> None:
        self.clock = PlatformClock(host_clock)
        self.trace = aiohttp.TraceConfig()
        follow_date_header(self.trace, self.clock)
        pictures.time_uploads(self.trace)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            http_trace=self.trace,
            connector=Connector(),
        )
        self.gateway = Gateway(self, self.clock)
        self.platform = DiscordPlatform(self, self.clock, lambda: self.parlor, self._hear_all_dms)
        self._arrivals = messages.Arrivals()
        self._listed_shards: set[tuple[int, int | None]] = set()  # With the shard count at the time.

    async def setup_hook(self) -> None:
        assert self.application_id
        internals.adjust_http(self)
        internals.forget_guilds_on_ready(self)
        await self.parlor.start()
        self.parlor.tasks.spawn(self._declare_commands())
        log.info(
            "Logged in to Discord as %s. Invite it to a server: %s",
            self.user,
            permissions.invite_link(self.application_id),
        )

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py would sleep here. `Gateway` spaces the shards' sessions itself."""

    async def on_shard_connect(self, shard_id: int) -> None:
        self._listed_shards.add((shard_id, self.shard_count))
        # The core takes a server that is missing as removed, so every shard must have listed its servers.
        if all((shard, self.shard_count) in self._listed_shards for shard in range(self.shard_count or 1)):
            servers = [ids.server_id(guild.id) for guild in self.guilds]
            self.parlor.tasks.spawn(self.parlor.serves_only(servers))
        await self.on_shard_resumed(shard_id)
        log.info("Ready on Discord (shard %d of %d).", shard_id + 1, self.shard_count)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.gateway.session_began(shard_id)
        if shard_id == DM_SHARD:
            await self.parlor.connected()

    async def on_shard_ready(self, shard_id: int) -> None:
        self.parlor.tasks.spawn(deleted_channels.report(self, self.parlor, shard_id))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if shard_id == DM_SHARD:
            self.parlor.disconnected()

    async def on_message(self, message: discord.Message) -> None:
        if messages.is_players_dm(message):
            self.clock.observe(message.created_at.timestamp())
            self.platform.dms.remember(ids.person_id(message.author.id), message.channel.id)
            async with self._arrivals.turn(message.author.id):
                read = await messages.read(message, self.clock)
            await self.parlor.message(read)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.guild_id is None:
            await self.on_message(event.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        deleted_at = self.clock.now()
        if event.guild_id is not None:
            return
        async with self._arrivals.turn(event.channel_id), within(self.clock, messages.FETCH_SECONDS):
            owner = await self.platform.dms.owner_of(event.channel_id)
        if owner:
            async with self._arrivals.turn(ids.snowflake(owner)):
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
        self.clock.observe(interaction.created_at.timestamp())
        request = interactions.request_of(interaction)
        ephemeral, place = self.platform.ephemeral, (request.person.id, request.channel)
        ephemeral.replying(place)
        try:
            replied = await interactions.respond(
                interaction, request, self._answer(interaction, request), self.clock
            )
        except errors.FAILED_CALL as error:
            log.warning("A reply was lost, though its move was not: %s", error)
            await self.parlor.reply_lost(request)
            return
        if replied:
            ephemeral.replied(place, interaction.followup)

    async def _answer(self, interaction: discord.Interaction, request: Request) -> Reply | Form:
        async with self._arrivals.turn(interaction.user.id):
            if not request.obstacle and await permissions.kept_out_of_thread(interaction, self.clock):
                request = replace(request, obstacle=permissions.NOT_IN_THREAD)
        return await self.parlor.request(request)

    async def _hear_all_dms(self) -> None:
        """Returns once the core has been given every DM that was sent before the call."""
        await self.gateway.ping()
        await self._arrivals.all_passed()

    async def _declare_commands(self) -> None:
        """Games go on meanwhile, with the commands that Discord already has."""
        try:
            await commands.declare(self, self.parlor.services.slash_commands)
        except errors.FAILED_CALL as error:
            log.error("Discord did not take the slash commands: %s", error)
            if errors.is_temporary(error):
                self.clock.call_at(
                    self.clock.now() + _DECLARE_AGAIN_SECONDS,
                    lambda: self.parlor.tasks.spawn(self._declare_commands()),
                )
