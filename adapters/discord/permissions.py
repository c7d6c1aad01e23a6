"""What the bot may do in a channel, what it needs to, and what to tell people when it lacks that."""

import logging

import discord

from adapters.for_platforms import Clock, within

log = logging.getLogger(__name__)

MISSING_ACCESS = 50001
_ASKING_SECONDS = 1  # An interaction has to be answered within 3.
NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
# The rest is to start a thread on a lobby, for a server that wants its games in threads.
ASKED_FOR = NEEDED | discord.Permissions(create_public_threads=True, read_message_history=True)
_ASK = "Someone who can manage the channel can grant that under Edit Channel, Permissions."
CANNOT_POST = (
    "I cannot post in that channel: I need View Channel and Send Messages "
    f"(in a thread, Send Messages in Threads). {_ASK}"
)
NO_ACCESS = (
    f"I cannot see that channel: I need View Channel. {_ASK} If it is a private thread, @mention me in it."
)
NOT_IN_THREAD = "I am not in this private thread. @mention me here to add me, and then try again."
THREAD_CLOSED = "That thread is locked or archived. Reopen it, or play in a channel."


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=ASKED_FOR, scopes=("bot", "applications.commands")
    )


def obstacle(interaction: discord.Interaction) -> str | None:
    """Why the bot cannot post in the interaction's channel, as far as the interaction itself tells."""
    if interaction.guild_id is None:
        return None
    held = interaction.app_permissions
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    if thread and thread.locked and not held.manage_threads:
        return THREAD_CLOSED
    sending = (
        ("Send Messages in Threads", held.send_messages_in_threads)
        if thread
        else ("Send Messages", held.send_messages)
    )
    missing = [name for name, granted in (("View Channel", held.view_channel), sending) if not granted]
    return f"I need {' and '.join(missing)} in this channel. {_ASK}" if missing else None


async def kept_out_of_thread(interaction: discord.Interaction, clock: Clock) -> bool:
    """Whether this is a private thread that the bot is not in, which `app_permissions` does not show.

    Discord is asked each time, since discord.py's cache keeps a thread from which the bot was removed.
    """
    thread = interaction.channel
    if isinstance(thread, discord.Thread) and thread.is_private():
        try:
            async with within(clock, _ASKING_SECONDS):
                await interaction.client.fetch_channel(thread.id)
        except discord.Forbidden as error:
            return error.code == MISSING_ACCESS
        except Exception as error:  # The first post will find out.
            log.warning("Could not learn whether the bot is in a private thread: %r", error)
    return False


def may_attach(client: discord.Client, channel_id: int) -> bool:
    """Whether the bot has Attach Files there. True if discord.py's cache does not have the channel."""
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
