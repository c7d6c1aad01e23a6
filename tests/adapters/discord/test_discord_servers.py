"""Joining a server."""

import discord
import pytest
from simcord.backend import serializers


async def join(rig, *, system, closed):
    """Gives the names of the channels that were welcomed."""
    backend = rig.sim.backend
    feeds, backend.subscribers = backend.subscribers, []
    guild = rig.sim.create_guild("New")
    quiet = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channels = {
        name: guild.create_text_channel(name, overwrites=quiet if name in closed else None)
        for name in ("rules", "chat", "hello")
    }
    backend.subscribers = feeds
    payload = dict(serializers.guild_create_payload(backend, backend.guilds[guild.id]))
    payload.pop("unavailable", None)  # Discord leaves it out for a server that is new to the bot.
    backend.emit("GUILD_CREATE", payload | {"system_channel_id": system and str(channels[system].id)})
    await rig.wait(0)
    return [name for name, channel in channels.items() if backend.messages[channel.id]]


@pytest.mark.parametrize(
    ("system", "closed", "welcomed"),
    [
        ("hello", [], ["hello"]),
        ("hello", ["hello", "rules"], ["chat"]),
        (None, [], ["rules"]),
        (None, ["rules", "chat", "hello"], []),
    ],
)
async def test_the_welcome_goes_where_the_bot_can_post(rig, system, closed, welcomed):
    assert await join(rig, system=system, closed=closed) == welcomed


async def test_a_restart_welcomes_nobody(rig):
    assert await rig.restart() == []
