"""Discord's people, places and messages, as the core knows them."""

import discord

from bot.events import Message, Person

_USER = "discord:user:"


def person_id(user: int) -> str:
    return f"{_USER}{user}"


def channel_id(channel: int) -> str:
    return f"discord:channel:{channel}"


def server_id(guild: int) -> str:
    return f"discord:server:{guild}"


def is_person(address: str) -> bool:
    return address.startswith(_USER)


def snowflake(address: str) -> int:
    return int(address.rpartition(":")[2])


def person(user: discord.abc.User) -> Person:
    return Person(person_id(user.id), user.display_name)


def message(dm: discord.Message) -> Message:
    edited = dm.edited_at.timestamp() if dm.edited_at else None
    return Message(person(dm.author), str(dm.id), dm.created_at.timestamp(), dm.content, edited)


def is_players_dm(dm: discord.Message) -> bool:
    return (
        not (dm.author.bot or dm.is_system())
        and isinstance(dm.channel, discord.DMChannel | discord.PartialMessageable)
        and dm.guild is None
    )
