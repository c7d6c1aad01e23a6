"""Wrummy's own rows: expert deals made ahead, and who has played before."""

from msgspec import json
from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.upsert import insert
from bot.storage.wrummy import players, spares
from games.wrummy import State


async def is_newcomer(connection: AsyncConnection, person: str, server: str | None) -> bool:
    """True once for each person."""
    row = insert(players).values(person=person, server=server).on_conflict_do_nothing()
    return await connection.scalar(row.returning(players.c.person)) is not None


async def count_spares(connection: AsyncConnection, platform: str) -> int:
    return (await connection.execute(select(func.count()).where(spares.c.platform == platform))).scalar_one()


async def add_spare(connection: AsyncConnection, platform: str, seed: int, deal: State) -> None:
    row = insert(spares).values(platform=platform, seed=seed, deal=json.encode(deal))
    await connection.execute(row.on_conflict_do_nothing())


async def take_spare(connection: AsyncConnection, platform: str) -> State | None:
    own = spares.c.platform == platform
    first = select(func.min(spares.c.seed)).where(own).scalar_subquery()
    data = await connection.scalar(delete(spares).where(own, spares.c.seed == first).returning(spares.c.deal))
    return json.decode(data, type=State) if data else None
