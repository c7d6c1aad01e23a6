"""How each person likes to be shown things. A choice holds in every server."""

from sqlalchemy import Boolean, Column, Table, Text, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.sql.upsert import replacing

preferences = Table(
    "preferences",
    metadata,
    Column("person", Text, primary_key=True),
    Column("server", Text),  # Where they last chose. None in a DM.
    Column("text_only", Boolean, nullable=False),
)


async def wants_text_only(connection: AsyncConnection, person: str) -> bool:
    return bool(
        await connection.scalar(select(preferences.c.text_only).where(preferences.c.person == person))
    )


async def set_text_only(
    connection: AsyncConnection, person: str, server: str | None, text_only: bool
) -> None:
    await connection.execute(
        replacing(preferences), {"person": person, "server": server, "text_only": text_only}
    )
