"""What each server has asked for at a set time each week."""

from msgspec import Struct, structs
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.contests import bookers, bookings
from bot.storage.sql.upsert import replacing


class Booking(Struct, frozen=True):
    server: str
    name: str
    weekday: int  # Monday is 0.
    minute: int  # Of the day.
    zone: str
    channel: str | None = None  # None while it is off.
    detail: str = ""  # For its owner's use. Game night keeps the game's name here.
    failures: int = 0  # How many posts running the channel has not taken.
    failed_at: float = 0
    own_zone: bool = False  # Otherwise it follows the server's.
    chosen: bool = False  # Whether anyone has typed a day, time or zone for it.
    parent_channel: str | None = None  # If `channel` is a thread, the channel that it is in.


async def get(connection: AsyncConnection, server: str, name: str) -> Booking | None:
    query = select(bookings).where(bookings.c.server == server, bookings.c.name == name)
    row = (await connection.execute(query)).first()
    return Booking(**row._asdict()) if row else None


async def turned_on(connection: AsyncConnection, server: str) -> list[Booking]:
    query = select(bookings).where(bookings.c.server == server, bookings.c.channel.is_not(None))
    return [Booking(**row._asdict()) for row in await connection.execute(query.order_by(bookings.c.name))]


async def save(connection: AsyncConnection, booking: Booking) -> None:
    await connection.execute(replacing(bookings), structs.asdict(booking))


async def booker(connection: AsyncConnection, server: str, name: str) -> str | None:
    """Who turned on the booking of that name, unless they have been erased."""
    found: str | None = await connection.scalar(
        select(bookers.c.person).where(bookers.c.server == server, bookers.c.booking == name)
    )
    return found


async def set_booker(connection: AsyncConnection, server: str, name: str, person: str) -> None:
    row = {"server": server, "booking": name, "person": person}
    await connection.execute(replacing(bookers), row)
