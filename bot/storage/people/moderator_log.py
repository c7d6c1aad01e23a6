"""What each server's moderators have done.

The people in an entry are kept in a table of their own. So erasing someone takes their name off the log, and
leaves the record that the thing was done.
"""

from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import Column, Double, Index, Integer, Table, Text, and_, delete, func, insert, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.events import Person
from bot.storage.schema import metadata

MOST_ENTRIES = 1000  # For each server.
KEPT_DAYS = 365
_LONGEST_OPTIONS = 100

moderator_log = Table(
    "moderator_log",
    metadata,
    Column("server", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("command", Text, nullable=False),
    Column("options", Text, nullable=False),
)

moderator_log_people = Table(
    "moderator_log_people",
    metadata,
    Column("server", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("part", Text, primary_key=True),  # "by" or "about".
    Column("person", Text, nullable=False),
    Column("name", Text, nullable=False),
    Index("moderator_log_person", "person"),
)
_c, _p = moderator_log.c, moderator_log_people.c


class Entry(NamedTuple):
    at: float
    command: str  # Such as "parlor settings".
    options: str  # As they could be typed. They name nobody.
    by: Person | None  # None once they have been erased.
    about: Person | None = None


async def add(connection: AsyncConnection, server: str, entry: Entry) -> None:
    number = 1 + (await connection.scalar(select(func.max(_c.number)).where(_c.server == server)) or 0)
    key = {"server": server, "number": number}
    options = entry.options[:_LONGEST_OPTIONS] + "…" * (len(entry.options) > _LONGEST_OPTIONS)
    await connection.execute(
        insert(moderator_log), key | {"at": entry.at, "command": entry.command, "options": options}
    )
    for part, person in (("by", entry.by), ("about", entry.about)):
        if person:
            row = key | {"part": part, "person": person.id, "name": person.name}
            await connection.execute(insert(moderator_log_people), row)
    if number > MOST_ENTRIES:
        await _drop(connection, _c.server == server, _c.number <= number - MOST_ENTRIES)


async def count(connection: AsyncConnection, server: str) -> int:
    return await connection.scalar(select(func.count()).where(_c.server == server)) or 0


async def entries(connection: AsyncConnection, server: str, skip: int, most: int) -> list[Entry]:
    """A part of the log, which has the newest first."""
    query = select(moderator_log).where(_c.server == server).order_by(_c.number.desc())
    found = (await connection.execute(query.offset(skip).limit(most))).all()
    theirs = select(moderator_log_people).where(
        _p.server == server, _p.number.in_([row.number for row in found])
    )
    people = {
        (row.number, row.part): Person(row.person, row.name) for row in await connection.execute(theirs)
    }
    return [
        Entry(r.at, r.command, r.options, people.get((r.number, "by")), people.get((r.number, "about")))
        for r in found
    ]


async def naming(connection: AsyncConnection, person: str) -> list[sqlalchemy.Row[*tuple[Any, ...]]]:
    """A person's rows of `moderator_log_people`, each with the time and command of its entry."""
    query = select(moderator_log_people, _c.at, _c.command).join(
        moderator_log, and_(_c.server == _p.server, _c.number == _p.number)
    )
    return list(await connection.execute(query.where(_p.person == person).order_by(_c.number.desc())))


async def prune(connection: AsyncConnection, now: float) -> None:
    await _drop(connection, _c.at < now - KEPT_DAYS * 24 * 3600)


async def _drop(connection: AsyncConnection, *which: sqlalchemy.ColumnElement[bool]) -> None:
    theirs = tuple_(_p.server, _p.number).in_(select(_c.server, _c.number).where(*which))
    await connection.execute(delete(moderator_log_people).where(theirs))
    await connection.execute(delete(moderator_log).where(*which))
