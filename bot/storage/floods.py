"""The minutes in which a person's DMs were refused as a flood, kept among the keys that have been seen."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.events import Message
from bot.storage import seen


async def record(connection: AsyncConnection, refused: Message) -> bool:
    """From this DM's second to the end of its minute. False if that minute is recorded already."""
    return bool(await seen.mark(connection, [_key(refused)], int(refused.at)))


async def leave_out(connection: AsyncConnection, messages: Sequence[Message]) -> list[Message]:
    """Those that no flood covers. A history does not say when a DM was deleted, so deletions stay."""
    began = await seen.marked(connection, set(map(_key, messages)))
    return [dm for dm in messages if dm.text is None or dm.at < began.get(_key(dm), float("inf"))]


def _key(message: Message) -> str:
    return f"{message.person.id} flood {message.at // 60:.0f}"
