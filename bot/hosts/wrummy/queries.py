"""Wrummy's own rows: expert deals made ahead, and who has played before."""

from msgspec import json
from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import wrummy_players, wrummy_spares
from bot.storage.sql.upsert import insert
from games.wrummy import State


async def is_newcomer(connection: AsyncConnection, person: str, server: str | None) -> bool:
    """True once for each person."""
    row = insert(wrummy_players).values(person=person, server=server).on_conflict_do_nothing()
    return await connection.scalar(row.returning(wrummy_players.c.person)) is not None


async def count_spares(connection: AsyncConnection, platform: str) -> int:
    return (
        await connection.execute(select(func.count()).where(wrummy_spares.c.platform == platform))
    ).scalar_one()


async def add_spare(connection: AsyncConnection, platform: str, seed: int, deal: State) -> None:
    row = insert(wrummy_spares).values(platform=platform, seed=seed, deal=json.encode(deal))
    await connection.execute(row.on_conflict_do_nothing())


async def take_spare(connection: AsyncConnection, platform: str) -> State | None:
    own = wrummy_spares.c.platform == platform
    first = select(func.min(wrummy_spares.c.seed)).where(own).scalar_subquery()
    data = await connection.scalar(
        delete(wrummy_spares).where(own, wrummy_spares.c.seed == first).returning(wrummy_spares.c.deal)
    )
    return json.decode(data, type=State) if data else None
