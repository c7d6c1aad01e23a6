"""Turns Discord's events into the core's, and gives its replies."""

import asyncio
import logging
from typing import Any

import discord

from adapters.discord import commands, ids, permissions, render
from adapters.discord.courier import DiscordCourier
from bot.events import Message, Person, Reply, Request, pressed
from bot.parlor import Parlor
from bot.screen import Form, notice

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2  # Discord wants some answer within 3.


class DiscordBot(discord.Client):
    """It works from ids alone, so it need not wait for discord.py's caches to fill."""

    parlor: Parlor

    def __init__(self) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        self.courier = DiscordCourier(self)

    async def setup_hook(self) -> None:
        assert self.application_id
        declared: Any = commands.declarations(self.parlor.house.slash_commands)
        await self.http.bulk_upsert_global_commands(self.application_id, declared)
        await self.parlor.start()
        log.info(
            "Logged in to Discord as %s. Invite it to a server: %s",
            self.user,
            permissions.invite_link(self.application_id),
        )

    async def on_connect(self) -> None:
        await self.parlor.connected()
        log.info("Ready on Discord.")

    async def on_resumed(self) -> None:
        await self.parlor.connected()

    async def on_disconnect(self) -> None:
        self.parlor.disconnected()

    async def on_message(self, message: discord.Message) -> None:
        if ids.is_players_dm(message):
            self.courier.note_dm(ids.person_id(message.author.id), message.channel.id)
            await self.parlor.message(ids.message(message))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.guild_id is None:
            await self.on_message(event.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if owner := self.courier.owner_of(event.channel_id):
            sent_at = discord.utils.snowflake_time(event.message_id).timestamp()
            await self.parlor.message(
                Message(Person(owner, ""), str(event.message_id), sent_at, None, self.parlor.clock.now())
            )

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.parlor.channel_gone(ids.channel_id(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.parlor.channel_gone(ids.channel_id(event.thread_id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.parlor.server_gone(ids.server_id(guild.id))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        request = _request(interaction)
        if request.channel:
            self.courier.note_interaction(request.person.id, request.channel, interaction)
        answering = asyncio.ensure_future(self.parlor.request(request))
        try:
            if not (await asyncio.wait([answering], timeout=DEFER_AFTER_SECONDS))[0]:
                await interaction.response.defer(ephemeral=True, thinking=True)
            await _answer(interaction, await answering)
        except discord.HTTPException as error:
            log.warning("A reply was lost, though its move was not: %s", error)


def _request(interaction: discord.Interaction) -> Request:
    guild, channel = interaction.guild_id, interaction.channel_id
    origin: dict[str, Any] = {
        "key": str(interaction.id),
        "at": interaction.created_at.timestamp(),
        "person": ids.person(interaction.user),
        "server": guild and ids.server_id(guild),
        "channel": guild and channel and ids.channel_id(channel),
        "moderator": permissions.is_moderator(interaction),
        "obstacle": permissions.obstacle(interaction),
    }
    data: Any = interaction.data
    match interaction.type:
        case discord.InteractionType.application_command:
            line, given = commands.invocation(data)
            return Request(line=line, given=given, **origin)
        case discord.InteractionType.modal_submit:
            return pressed(data["custom_id"], data["components"][0]["component"].get("value") or "", **origin)
        case _:
            return pressed(
                data["custom_id"], " ".join(data["values"]) if "values" in data else None, **origin
            )


async def _answer(interaction: discord.Interaction, answer: Reply | Form) -> None:
    response = interaction.response
    if isinstance(answer, Form):
        if not response.is_done():
            await response.send_modal(render.modal(answer))
            return
        answer = Reply(notice("I was too slow to open the form. Please press the button again."))
    text, view = render.content(answer.screen), render.components(answer.screen)
    private = interaction.guild_id is not None  # A DM is private already, and there a reply should last.
    if response.is_done():
        await interaction.followup.send(text, view=view, ephemeral=private)
    elif answer.in_place and interaction.message:
        await response.edit_message(content=text, view=view)
    else:
        await response.send_message(text, view=view, ephemeral=private)
