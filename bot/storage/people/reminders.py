"""Which reminders each person wants, how many they have had today, and those that wait for the morning."""

from collections.abc import Collection, Sequence

from msgspec import Struct, structs
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    delete,
    func,
    select,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.sql.upsert import replacing

reminder_choices = Table(
    "reminder_choices",
    metadata,
    Column("server", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("channel", Text, primary_key=True),  # Empty for a kind that is about the whole server.
    Column("person", Text, primary_key=True),
    Column("wanted", Boolean, nullable=False),
    Index("reminder_choices_person", "person"),
)

# `Recipient` and `Held` explain the columns of these two.
recipients = Table(
    "recipients",
    metadata,
    Column("person", Text, primary_key=True),
    Column("server", Text),
    Column("zone", Text),
    Column("day", Integer, nullable=False),
    Column("sent", Integer, nullable=False),
)

held_reminders = Table(
    "held_reminders",
    metadata,
    Column("server", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("about", Text, primary_key=True),
    Column("due", Double, nullable=False),
    Column("until", Double, nullable=False),
    Column("screen", LargeBinary, nullable=False),
    Index("held_reminders_due", "server", "due"),
)

_c, _h = reminder_choices.c, held_reminders.c


class Recipient(Struct):
    """One person's zone and daily count, which hold in every server."""

    person: str
    server: str | None = None  # Their latest server. Erasing that server erases the row.
    zone: str | None = None
    day: int = 0  # The ordinal of the local date on which `sent` were sent.
    sent: int = 0


class Held(Struct, frozen=True):
    """A reminder that has not gone yet."""

    server: str
    person: str
    kind: str
    about: str  # It replaces any other of its kind that is about the same thing.
    due: float
    until: float  # After this, it is of no use.
    screen: bytes


async def choices_of(connection: AsyncConnection, server: str, person: str) -> dict[tuple[str, str], bool]:
    """What the person has chosen, by kind and channel."""
    query = select(_c.kind, _c.channel, _c.wanted).where(_c.server == server, _c.person == person)
    return {(kind, channel): wanted for kind, channel, wanted in await connection.execute(query)}


async def choosers(
    connection: AsyncConnection,
    server: str,
    kind: str,
    *,
    wanted: bool = True,
    channels: Collection[str] = (),
    among: Collection[str] = (),
) -> set[str]:
    """Those who have turned this kind on, or off. `channels` and `among` narrow the search, if given."""
    query = select(_c.person).where(_c.server == server, _c.kind == kind, _c.wanted == wanted)
    if channels:
        query = query.where(_c.channel.in_(channels))
    return set(await connection.scalars(query.where(_c.person.in_(among)) if among else query))


async def turn_on(connection: AsyncConnection, server: str, person: str, kind: str, channel: str) -> None:
    await connection.execute(delete(reminder_choices).where(*_own(server, person, kind), ~_c.wanted))
    row = {"server": server, "kind": kind, "channel": channel, "person": person, "wanted": True}
    await connection.execute(replacing(reminder_choices), row)


async def turn_off(connection: AsyncConnection, server: str, person: str, kind: str) -> None:
    """Turns a kind of reminder off for the person, in every channel of the server."""
    for table in (reminder_choices, held_reminders):
        await connection.execute(delete(table).where(*_own(server, person, kind, table)))
    row = {"server": server, "kind": kind, "channel": "", "person": person, "wanted": False}
    await connection.execute(replacing(reminder_choices), row)


async def drop_member(connection: AsyncConnection, server: str, person: str) -> None:
    """For someone who has left the server: what they turned off stays off, and nothing else is kept."""
    await connection.execute(delete(held_reminders).where(_h.server == server, _h.person == person))
    await connection.execute(
        delete(reminder_choices).where(_c.server == server, _c.person == person, _c.wanted)
    )


async def recipients_of(connection: AsyncConnection, people: Collection[str]) -> dict[str, Recipient]:
    rows = await connection.execute(select(recipients).where(recipients.c.person.in_(people)))
    return {person: Recipient(person) for person in people} | {row.person: Recipient(*row) for row in rows}


async def save_recipients(connection: AsyncConnection, changed: Sequence[Recipient]) -> None:
    if changed:
        await connection.execute(replacing(recipients), [structs.asdict(each) for each in changed])


async def hold(connection: AsyncConnection, held: Sequence[Held]) -> None:
    await connection.execute(replacing(held_reminders), [structs.asdict(each) for each in held])


async def withdraw(connection: AsyncConnection, server: str, person: str, kind: str, about: str) -> None:
    await connection.execute(
        delete(held_reminders).where(*_own(server, person, kind, held_reminders), _h.about == about)
    )


async def take_due(connection: AsyncConnection, server: str, now: float, most: int) -> list[Held]:
    """Removes and gives the first of the held reminders that are due."""
    query = select(held_reminders).where(_h.server == server, _h.due <= now).order_by(_h.due).limit(most)
    due = [Held(*row) for row in await connection.execute(query)]
    for each in due:
        await withdraw(connection, server, each.person, each.kind, each.about)
    return due


async def next_due(connection: AsyncConnection, server: str) -> float | None:
    due: float | None = await connection.scalar(select(func.min(_h.due)).where(_h.server == server))
    return due


async def stopped(connection: AsyncConnection) -> list[tuple[str, str, str]]:
    """Reads each server, person and kind that is turned off, in a database that a restore will replace."""
    rows = await connection.execute(select(_c.server, _c.person, _c.kind).where(~_c.wanted))
    return [(row.server, row.person, row.kind) for row in rows]


async def carry_over(connection: AsyncConnection, stops: Sequence[tuple[str, str, str]], now: float) -> None:
    """Keeps a restored database from sending what has gone out, or been stopped, since its backup."""
    await connection.execute(delete(held_reminders).where(_h.due <= now))
    for stop in stops:
        await turn_off(connection, *stop)


def _own(
    server: str, person: str, kind: str, table: Table = reminder_choices
) -> tuple[ColumnElement[bool], ...]:
    return table.c.server == server, table.c.person == person, table.c.kind == kind
