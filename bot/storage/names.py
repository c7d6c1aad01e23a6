"""What people are called now in each server, so that a new nickname shows beside their old results.

A name is kept only for someone who has results in that server. Each of their requests brings it up to date.
"""

from collections.abc import Mapping

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.events import Person
from bot.chat.labels import labels
from bot.storage.schema import names
from bot.storage.sql.prepared import fetch, items, write
from bot.storage.sql.upsert import insert

_ADD = insert(names).on_conflict_do_nothing()
_OF = select(names.c.person, names.c.name).where(
    names.c.server == bindparam("server"), names.c.person.in_(items("people"))
)


async def keep(connection: AsyncConnection, server: str, people: Mapping[str, str]) -> None:
    """Starts to keep the names of these people, given by id. Call it when saving a result."""
    rows = [{"server": server, "person": person, "name": people[person]} for person in sorted(people)]
    await write(connection, _ADD, rows)


async def rename(connection: AsyncConnection, server: str, person: Person) -> None:
    """Does nothing for someone whose name is not kept."""
    theirs = names.c.server == server, names.c.person == person.id
    await connection.execute(update(names).where(*theirs).values(name=person.name))


async def current(connection: AsyncConnection, server: str, people: Mapping[str, str]) -> dict[str, str]:
    """Given ids and the names that were saved with some results, gives each id's plain name today."""
    kept = await fetch(connection, _OF, server=server, people=list(people)) if people else []
    return {**people, **{row[0]: row[1] for row in kept}}


async def everyone(connection: AsyncConnection, server: str) -> dict[str, str]:
    rows = await connection.execute(select(names.c.person, names.c.name).where(names.c.server == server))
    return {person: name for person, name in rows}  # noqa: C416


async def labelled(connection: AsyncConnection, server: str, people: Mapping[str, str]) -> dict[str, str]:
    """As `current`, but gives the labels for a screen that shows these people."""
    return labels(await current(connection, server, people))
