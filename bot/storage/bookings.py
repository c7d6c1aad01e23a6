"""What each server has asked for at a set time each week."""

from msgspec import Struct, structs
from sqlalchemy import Column, Double, Integer, Table, Text, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.upsert import replacing

bookings = Table(
    "bookings",
    metadata,
    Column("server", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("weekday", Integer, nullable=False),
    Column("minute", Integer, nullable=False),
    Column("zone", Text, nullable=False),
    Column("channel", Text),
    Column("detail", Text, nullable=False),
    Column("since", Double, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("failed_at", Double, nullable=False),
)

# Who turned each one on. Apart, so that it goes on when that person is forgotten.
bookers = Table(
    "bookers",
    metadata,
    Column("server", Text, primary_key=True),
    Column("booking", Text, primary_key=True),
    Column("person", Text, nullable=False),
)


class Booking(Struct, frozen=True):
    server: str
    name: str
    weekday: int  # Monday is 0.
    minute: int  # Of the day.
    zone: str
    channel: str | None = None  # None while it is off.
    detail: str = ""
    since: float = 0  # When it was turned on.
    failures: int = 0  # How many posts running the channel has not taken.
    failed_at: float = 0


async def get(connection: AsyncConnection, server: str, name: str) -> Booking | None:
    query = select(bookings).where(bookings.c.server == server, bookings.c.name == name)
    row = (await connection.execute(query)).first()
    return Booking(**row._asdict()) if row else None


async def save(connection: AsyncConnection, booking: Booking) -> None:
    await connection.execute(replacing(bookings), structs.asdict(booking))


async def booker(connection: AsyncConnection, booking: Booking) -> str | None:
    found: str | None = await connection.scalar(
        select(bookers.c.person).where(bookers.c.server == booking.server, bookers.c.booking == booking.name)
    )
    return found


async def set_booker(connection: AsyncConnection, booking: Booking, person: str) -> None:
    row = {"server": booking.server, "booking": booking.name, "person": person}
    await connection.execute(replacing(bookers), row)
