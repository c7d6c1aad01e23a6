"""Reads a DM, with whatever it forwards and its text files, and keeps each person's events in order."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import discord

from adapters.discord import errors, ids
from adapters.for_platforms import (
    LARGEST_BYTES,
    Clock,
    Message,
    Refusal,
    Unreadable,
    decoded,
    is_text,
    within,
)

FETCH_SECONDS = 4  # For a call that a DM needs before the core can take it. Deadlines wait meanwhile.


def is_players_dm(dm: discord.Message) -> bool:
    return (
        not (dm.author.bot or dm.is_system())
        and isinstance(dm.channel, discord.DMChannel | discord.PartialMessageable)
        and dm.guild is None
    )


async def read(dm: discord.Message, clock: Clock) -> Message:
    """What the person typed comes last, where a `!done` belongs. Discord makes a file of a long paste."""
    parts: list[discord.MessageSnapshot | discord.Message] = [*dm.message_snapshots, dm]
    texts, unreadable = await _read_files([file for part in parts for file in part.attachments], clock)
    text = "\n".join(filter(None, [*texts, *(part.content for part in parts)]))
    if not (text or unreadable) and any(part.stickers or part.embeds for part in parts):
        unreadable = "file"
    edited = dm.edited_at.timestamp() if dm.edited_at else None
    return Message(ids.person(dm.author), str(dm.id), dm.created_at.timestamp(), text, edited, unreadable)


async def _read_files(
    files: Sequence[discord.Attachment], clock: Clock
) -> tuple[list[str], Unreadable | None]:
    """The texts of the files that can be read, and why any other cannot."""
    texts: list[str] = []
    unreadable: Unreadable | None = None
    room, deadline = LARGEST_BYTES, clock.now() + FETCH_SECONDS
    for file in files:
        if file.is_voice_message():
            unreadable = "voice"
        elif not is_text(file.filename, file.content_type):
            unreadable = "file"
        elif file.size > room:
            unreadable = "too large"
        else:
            room -= file.size
            try:
                async with within(clock, deadline - clock.now()):
                    texts.append(decoded(await file.read(), file.filename))
            except errors.FAILED_CALL:
                unreadable = "unavailable"
            except Refusal:
                unreadable = "file"
    return texts, unreadable


class Arrivals:
    """Holds back a person's later events, and every deadline, while a DM of theirs is still being fetched."""

    def __init__(self) -> None:
        self._latest: dict[int, asyncio.Event] = {}  # By sender. Set when that event goes on to the core.

    @asynccontextmanager
    async def turn(self, sender: int) -> AsyncIterator[None]:
        """The block starts at once, but ends only after the blocks of the sender's earlier events."""
        earlier = self._latest.get(sender)
        self._latest[sender] = passed = asyncio.Event()
        try:
            yield
        finally:
            if earlier:
                await earlier.wait()
            passed.set()
            if self._latest[sender] is passed:
                del self._latest[sender]

    async def all_passed(self) -> None:
        """Waits for the events that have arrived so far, and not for later ones."""
        for passed in list(self._latest.values()):
            await passed.wait()
