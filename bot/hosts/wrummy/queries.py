"""Wrummy's own rows: who has played before."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import wrummy_players
from bot.storage.sql.upsert import insert


async def is_newcomer(connection: AsyncConnection, person: str, server: str | None) -> bool:
    """True once for each person."""
    row = insert(wrummy_players).values(person=person, server=server).on_conflict_do_nothing()
    return await connection.scalar(row.returning(wrummy_players.c.person)) is not None
