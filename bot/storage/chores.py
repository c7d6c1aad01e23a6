"""Timers that belong to no table. Each has a name, which says what to do, and a subject to do it to."""

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import chores
from bot.storage.upsert import insert


async def schedule(connection: AsyncConnection, platform: str, name: str, subject: str, due: float) -> None:
    row = insert(chores).values(platform=platform, name=name, subject=subject, due=due)
    await connection.execute(row.on_conflict_do_update(["platform", "name", "subject"], set_={"due": due}))


async def take(
    connection: AsyncConnection, platform: str, name: str, subject: str, due_by: float = float("inf")
) -> bool:
    """Removes the chore if it is due, and says whether it was."""
    taken = await connection.execute(delete(chores).where(*_which(platform, name, subject, due_by)))
    return taken.rowcount > 0


async def postpone(
    connection: AsyncConnection, platform: str, name: str, subject: str, now: float, seconds: float
) -> None:
    """Leaves alone a chore that has since been done or cancelled."""
    still_due = _which(platform, name, subject, now)
    await connection.execute(update(chores).where(*still_due).values(due=now + seconds))


async def due_by(connection: AsyncConnection, platform: str, now: float) -> list[tuple[str, str]]:
    query = select(chores.c.name, chores.c.subject).where(chores.c.platform == platform, chores.c.due <= now)
    return [(name, subject) for name, subject in await connection.execute(query.order_by(chores.c.due))]


async def subjects(connection: AsyncConnection, platform: str, name: str) -> set[str]:
    query = select(chores.c.subject).where(chores.c.platform == platform, chores.c.name == name)
    return set(await connection.scalars(query))


async def next_due(connection: AsyncConnection, platform: str) -> float | None:
    found: float | None = await connection.scalar(
        select(func.min(chores.c.due)).where(chores.c.platform == platform)
    )
    return found


def _which(platform: str, name: str, subject: str, due_by: float) -> tuple[ColumnElement[bool], ...]:
    c = chores.c
    return c.platform == platform, c.name == name, c.subject == subject, c.due <= due_by
