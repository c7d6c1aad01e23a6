"""The core's ids for Discord's users, channels and guilds, and back."""

from typing import Any

import discord

from adapters.for_platforms import Person

_USER = "discord:user:"


def person_id(user: int) -> str:
    return f"{_USER}{user}"


def channel_id(channel: int) -> str:
    return f"discord:channel:{channel}"


def server_id(guild: int) -> str:
    return f"discord:server:{guild}"


def role_id(role: int) -> str:
    return f"discord:role:{role}"


def is_person(address: str) -> bool:
    return address.startswith(_USER)


def snowflake(address: str) -> int:
    """Discord's own id, from any of the core's."""
    return int(address.rpartition(":")[2])


def person(user: discord.abc.User) -> Person:
    return Person(person_id(user.id), user.display_name)


def named(user: dict[str, Any], member: dict[str, Any]) -> Person:
    """The person in Discord's JSON for a user and their membership, under the name that the server shows."""
    return Person(
        person_id(int(user["id"])), member.get("nick") or user.get("global_name") or user["username"]
    )
