"""How each person likes to be shown things. A choice holds in every server."""

from sqlalchemy import Boolean, Column, Table, Text, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.sql.prepared import first
from bot.storage.sql.upsert import replacing

preferences = Table(
    "preferences",
    metadata,
    Column("person", Text, primary_key=True),
    Column("server", Text),  # Where they last chose. None in a DM.
    Column("text_only", Boolean, nullable=False),
)
_TEXT_ONLY = select(preferences.c.text_only).where(preferences.c.person == bindparam("person"))


async def wants_text_only(connection: AsyncConnection, person: str) -> bool:
    return bool(await first(connection, _TEXT_ONLY, person=person))


async def set_text_only(
    connection: AsyncConnection, person: str, server: str | None, text_only: bool
) -> None:
    await connection.execute(
        replacing(preferences), {"person": person, "server": server, "text_only": text_only}
    )
