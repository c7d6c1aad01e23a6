"""What has happened in a game, read from the database and not from any screen's wording."""

from sqlalchemy import select

from bot.core.open_table import OpenTable
from bot.storage.schema import tables
from tests.rigs.storage import dump


async def _open_latest(rig):
    async def read(job):
        turns = {table_id: turn for turn, table_id in enumerate(rig.tables_saved)}
        rows = await job.connection.execute(select(tables.c.id, tables.c.place, tables.c.touched))
        newest = max(rows, key=lambda row: (bool(row.place), row.touched, turns.get(row.id, -1), row.id))
        open_table = OpenTable(job, await job.tables.get(newest.id))
        return open_table.table, None if open_table.table.in_lobby else open_table.state

    return await rig.parlor.engine.run(read)


async def latest(rig):
    """The table that was played last, even if it is over."""
    return (await _open_latest(rig))[0]


async def saved(rig):
    """The state of the game at the latest table."""
    return (await _open_latest(rig))[1]


async def seated(rig):
    """The names of those who are at the latest table, in the order of joining."""
    return [seat.name for seat in (await latest(rig)).present]


async def seat_of(rig, name):
    return next(seat for seat in (await latest(rig)).seats if seat.name == name)


async def host(rig):
    table = await latest(rig)
    return table.seat(table.host).name if table.host else None


async def winners(rig):
    """The people who won at the latest table, ranked or not."""
    table, results = await latest(rig), (await dump(rig.parlor)).get("results", [])
    assert table.over
    return sorted(table.seat(row.person).name for row in results if row.table_id == table.id and row.won)
