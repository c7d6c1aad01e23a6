"""The id of each person's DM channel on Discord, which blocks a bot that opens DMs too often."""

from sqlalchemy import Column, Double, Index, Table, Text, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.sql.upsert import replacing

KEPT_SECONDS = 90 * 24 * 3600

discord_dms = Table(
    "discord_dms",
    metadata,
    Column("person", Text, primary_key=True),
    Column("bot", Text, nullable=False),  # The bot user. A database may be reused with another app's token.
    Column("channel", Text, nullable=False),
    Column("at", Double, nullable=False),  # When the bot last used it, to within a day.
    Index("discord_dms_at", "at"),
)
_c = discord_dms.c


async def channel_of(connection: AsyncConnection, person: str, bot: int) -> int | None:
    channel = await connection.scalar(select(_c.channel).where(_c.person == person, _c.bot == str(bot)))
    return int(channel) if channel else None


async def save(connection: AsyncConnection, person: str, bot: int, channel: int, now: float) -> None:
    """Also drops the ids that have long gone unused."""
    await connection.execute(delete(discord_dms).where(_c.at < now - KEPT_SECONDS))
    row = {"person": person, "bot": str(bot), "channel": str(channel), "at": now}
    await connection.execute(replacing(discord_dms), row)
