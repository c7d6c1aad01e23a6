"""The least that the bot needs in a channel, and how to ask for it."""

import discord

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_ASK = "Someone who can manage the channel can grant that under Edit Channel, Permissions."
MEND = (
    "I cannot post in that channel: I need View Channel and Send Messages "
    f"(in a thread, Send Messages in Threads). {_ASK}"
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=NEEDED, scopes=("bot", "applications.commands")
    )


def obstacle(interaction: discord.Interaction) -> str | None:
    """Why a game could not be played in this channel."""
    if interaction.guild_id is None:
        return None
    held = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    sending = (
        ("Send Messages in Threads", held.send_messages_in_threads)
        if in_thread
        else ("Send Messages", held.send_messages)
    )
    missing = [name for name, granted in (("View Channel", held.view_channel), sending) if not granted]
    return f"I need {' and '.join(missing)} in this channel. {_ASK}" if missing else None


def is_moderator(interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    return held.administrator or held.manage_guild or held.manage_messages


def may_attach(client: discord.Client, channel_id: int) -> bool:
    """True unless discord.py's cache says otherwise."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if not isinstance(channel, discord.abc.GuildChannel) or channel.guild.me is None:
        return True
    return channel.permissions_for(channel.guild.me).attach_files


def welcome_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The server's own channel for greetings if the bot can post there, or else the first where it can."""
    candidates = [guild.system_channel, *guild.text_channels] if guild.me else []
    return next((c for c in candidates if c and c.permissions_for(guild.me).send_messages), None)
