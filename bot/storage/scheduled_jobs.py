"""Timers that belong to no table. Each has a name, which says what to do, and a subject to do it to."""

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import scheduled_jobs
from bot.storage.sql.prepared import fetch, first, write
from bot.storage.sql.upsert import replacing

_HERE = scheduled_jobs.c.platform == bindparam("platform")
_DUE = (
    select(scheduled_jobs.c.name, scheduled_jobs.c.subject)
    .where(_HERE, scheduled_jobs.c.due <= bindparam("now"))
    .order_by(scheduled_jobs.c.due)
)
_NEXT_DUE = select(func.min(scheduled_jobs.c.due)).where(_HERE, scheduled_jobs.c.due > bindparam("after"))
_SCHEDULE = replacing(scheduled_jobs)


async def schedule(connection: AsyncConnection, platform: str, name: str, subject: str, due: float) -> None:
    await write(connection, _SCHEDULE, [{"platform": platform, "name": name, "subject": subject, "due": due}])


async def take(
    connection: AsyncConnection, platform: str, name: str, subject: str, due_by: float = float("inf")
) -> bool:
    """Removes the job if it is due, and says whether it was."""
    taken = await connection.execute(delete(scheduled_jobs).where(*_which(platform, name, subject, due_by)))
    return taken.rowcount > 0


async def postpone(
    connection: AsyncConnection, platform: str, name: str, subject: str, now: float, seconds: float
) -> None:
    """Leaves alone a job that has since been done or cancelled."""
    still_due = _which(platform, name, subject, now)
    await connection.execute(update(scheduled_jobs).where(*still_due).values(due=now + seconds))


async def bring_forward(connection: AsyncConnection, platform: str, due_from: float, seconds: float) -> None:
    """Makes every job that is due at or after `due_from` that many seconds earlier."""
    c = scheduled_jobs.c
    late = c.platform == platform, c.due >= due_from
    await connection.execute(update(scheduled_jobs).where(*late).values(due=c.due - seconds))


async def due_by(connection: AsyncConnection, platform: str, now: float) -> list[tuple[str, str]]:
    return [(name, subject) for name, subject in await fetch(connection, _DUE, platform=platform, now=now)]


async def subjects(connection: AsyncConnection, platform: str, name: str) -> set[str]:
    query = select(scheduled_jobs.c.subject).where(
        scheduled_jobs.c.platform == platform, scheduled_jobs.c.name == name
    )
    return set(await connection.scalars(query))


async def next_due(connection: AsyncConnection, platform: str, after: float) -> float | None:
    due: float | None = await first(connection, _NEXT_DUE, platform=platform, after=after)
    return due


def _which(platform: str, name: str, subject: str, due_by: float) -> tuple[ColumnElement[bool], ...]:
    c = scheduled_jobs.c
    return c.platform == platform, c.name == name, c.subject == subject, c.due <= due_by
