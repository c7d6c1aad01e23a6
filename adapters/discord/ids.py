"""Discord's people, places and messages, as the core knows them."""

from contextlib import suppress

import discord

from adapters.discord.errors import FAILED_CALL
from bot.chat.events import Message, Person

_USER = "discord:user:"
_LARGEST_PASTE = 4_000_000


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


async def message(dm: discord.Message) -> Message:
    text = dm.content
    # Discord turns a paste that is too long for one message into this file.
    if paste := discord.utils.get(dm.attachments, filename="message.txt"):
        with suppress(*FAILED_CALL):
            if paste.size <= _LARGEST_PASTE:
                text = f"{(await paste.read()).decode(errors='replace')}\n{text}"
    edited = dm.edited_at.timestamp() if dm.edited_at else None
    return Message(person(dm.author), str(dm.id), dm.created_at.timestamp(), text, edited)


def is_players_dm(dm: discord.Message) -> bool:
    return (
        not (dm.author.bot or dm.is_system())
        and isinstance(dm.channel, discord.DMChannel | discord.PartialMessageable)
        and dm.guild is None
    )
