"""What has happened in a game, read from the database and not from any screen's wording."""

from sqlalchemy import select

from bot.core.open_table import OpenTable
from bot.storage.schema import tables


async def saved(rig):
    """The state of the game that was played last, even if it is over."""

    async def read(job):
        newest = select(tables.c.id).order_by(tables.c.place.is_(None), tables.c.touched.desc()).limit(1)
        return OpenTable(job, await job.tables.get(await job.connection.scalar(newest))).state

    return await rig.parlor.engine.run(read)
