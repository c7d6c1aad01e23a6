"""Looks into a running bot's database."""

from sqlalchemy import select

from bot.storage.schema import metadata


async def dump(parlor):
    """Every row, by the name of its table. Empty tables are left out."""

    async def read(job):
        return {t.name: (await job.connection.execute(select(t))).all() for t in metadata.sorted_tables}

    return {name: rows for name, rows in (await parlor.engine.run(read)).items() if rows}


def mentioning(rows_by_table, text):
    return sorted(name for name, rows in rows_by_table.items() if text in str([tuple(row) for row in rows]))
