"""Where a person played their last game with others, so that the next one comes to them there,
and the last that they played alone, for words that reach it too late."""

from contextlib import suppress

from msgspec import DecodeError, json
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import sitters, tables
from bot.storage.sql.prepared import first
from bot.storage.table_model import Table

_LATEST = (
    select(tables.c.data)
    .join(sitters, sitters.c.table_id == tables.c.id)
    .where(sitters.c.person == bindparam("person"), tables.c.solo == bindparam("solo"))
    .order_by(tables.c.touched.desc())
    .limit(1)
)


async def played_in_channel(connection: AsyncConnection, person: str) -> bool:
    """False once that game's table is no longer kept."""
    table = await latest_table(connection, person, solo=False)
    seat = table.seat(person) if table else None
    return seat is not None and seat.surface == "channel"


async def latest_table(connection: AsyncConnection, person: str, *, solo: bool) -> Table | None:
    if data := await first(connection, _LATEST, person=person, solo=solo):
        with suppress(DecodeError, UnicodeError):
            return json.decode(data, type=Table)
    return None
