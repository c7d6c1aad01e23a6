"""What a person is to a server, in the core's terms."""

from collections.abc import Iterable
from datetime import datetime

import discord

from adapters.discord import ids, internals
from adapters.for_platforms import Person, Role


def of_sender(interaction: discord.Interaction) -> Role:
    """Their role in the interaction's server. Nobody who is timed out can interact there."""
    held = interaction.permissions
    if _manages_server([held]) or held.manage_messages:
        return Role.MODERATOR
    user = interaction.user
    return Role.GUEST if isinstance(user, discord.Member) and user.flags.guest else Role.MEMBER


async def look_up(client: discord.Client, guild_id: int, user: int, now: float) -> tuple[Role, Person | None]:
    """Asks Discord for someone's role and current name in a server. One who is gone has no name there."""
    try:
        member = await internals.fetch_member(client, guild_id, user)
    except discord.NotFound:
        return Role.GONE, None
    person = ids.named(member["user"], member)
    silenced_until = member.get("communication_disabled_until")  # It stays set once the time has passed.
    if (guild := client.get_guild(guild_id)) and _moderates(guild, user, member["roles"]):
        role = Role.MODERATOR
    elif member["flags"] & discord.MemberFlags(guest=True).value:
        role = Role.GUEST
    else:
        role = Role.MEMBER
    timed_out = silenced_until and datetime.fromisoformat(silenced_until).timestamp() > now
    return Role.TIMED_OUT if timed_out else role, person


def _moderates(guild: discord.Guild, user: int, role_ids: Iterable[str]) -> bool:
    """In the whole server. Manage Messages does not count, since each channel can override it."""
    roles = filter(None, map(guild.get_role, (guild.id, *map(int, role_ids))))
    return user == guild.owner_id or _manages_server(role.permissions for role in roles)


def _manages_server(held: Iterable[discord.Permissions]) -> bool:
    return any(each.administrator or each.manage_guild for each in held)
