"""Saved tables and seats, as one transaction sees them. Moves at many tables are written together."""

from collections.abc import Collection

from msgspec import DecodeError, json
from sqlalchemy import ColumnElement, bindparam, delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.locks import NotLocked
from bot.storage.schema import seats, sitters, tables
from bot.storage.sql.prepared import fetch, first, items, write
from bot.storage.sql.upsert import insert, replacing
from bot.storage.table_model import FORMAT, Table

_decode = json.Decoder(Table).decode
_BY_PERSON = (
    select(seats.c.person, tables.c.id, tables.c.data)
    .join(tables, tables.c.id == seats.c.table_id)
    .where(seats.c.person.in_(items("people")))
    .order_by(tables.c.id)  # Workers that lock rows in one order cannot deadlock.
    .with_for_update(of=tables)
)
_HERE = tables.c.platform == bindparam("platform")
_BY_ID = select(tables.c.data).where(tables.c.id == bindparam("id"), _HERE).with_for_update()
_DUE = select(tables.c.id).where(_HERE, tables.c.due <= bindparam("now")).order_by(tables.c.due)
_NEXT_DUE = select(func.min(tables.c.due)).where(_HERE, tables.c.due > bindparam("after"))
_ADD, _SEAT, _NOTE_SITTER = insert(tables), replacing(seats), insert(sitters).on_conflict_do_nothing()
_AT_PLACE = select(tables.c.id).where(tables.c.place == bindparam("place"))
_GROUPS_OPEN = select(func.count()).where(
    tables.c.server == bindparam("server"), tables.c.place.is_not(None), ~tables.c.solo
)
_UPDATE = update(tables).where(tables.c.id == bindparam("table"))


class UnreadableTable(Exception):
    """A saved table is damaged, or is a later wordparlor's, whose additions saving it again would drop."""


def _read(table_id: str, data: bytes) -> Table:
    try:
        table = _decode(data)
    except (DecodeError, UnicodeError) as error:
        raise UnreadableTable(f"Table {table_id} is damaged.") from error
    if table.format > FORMAT:
        raise UnreadableTable(f"Table {table_id} was saved by a newer wordparlor. Upgrade this one.")
    return table


class TableStore:
    """Each read gives a copy of its own, so a refused move leaves nothing behind.

    A table that has been saved stays decoded, so several moves at it cost one decoding and one encoding.
    """

    def __init__(
        self, connection: AsyncConnection, platform: str, locked: Collection[str] | None = None
    ) -> None:
        """`locked` names the servers and people that the transaction has locked. None is all of them."""
        self._connection = connection
        self._locked = locked
        self._platform = platform
        self._tables: dict[str, bytes | Table] = {}  # As they were read, or as they have since been saved.
        self._seats: dict[str, str | None] = {}
        self._unwritten: dict[str, tuple[Table, float | None]] = {}  # Each with its due time.
        self.changed: dict[str, bytes | None] = {}  # Each table written, as JSON, or None if it was removed.
        self.seated: set[str] = set()  # The people who have taken a seat.

    def require_lock(self, name: str | None) -> None:
        """Call it before touching the rows of a server that the job's event did not come from."""
        if self._locked is not None and name and name not in self._locked:
            raise NotLocked(name)

    async def prefetch(self, people: Collection[str]) -> None:
        if unknown := [person for person in people if person not in self._seats]:
            self._seats |= dict.fromkeys(unknown)
            for person, table_id, data in await fetch(self._connection, _BY_PERSON, people=unknown):
                self._seats[person] = table_id
                self._tables.setdefault(table_id, data)

    async def get(self, table_id: str | None) -> Table | None:
        if table_id is None:
            return None
        if table_id not in self._tables:
            data = await first(self._connection, _BY_ID, id=table_id, platform=self._platform)
            if data is None:
                return None
            self._tables[table_id] = data
        known = self._tables[table_id]
        table = known.copy() if isinstance(known, Table) else _read(table_id, known)
        if self._locked is not None:
            self.require_lock(table.server)
        return table

    async def of_person(self, person: str) -> Table | None:
        """The table that owns their DMs."""
        if person not in self._seats:
            await self.prefetch([person])
        return await self.get(self._seats[person])

    async def at_place(self, place: str) -> Table | None:
        return await self.get(await first(self._connection, _AT_PLACE, place=place))

    async def open_in(self, server: str) -> list[str]:
        return await self._ids(tables.c.server == server, tables.c.place.is_not(None))

    async def open_with(self, person: str) -> list[str]:
        """The open, timed tables at which the person has ever sat."""
        sat_at = select(sitters.c.table_id).where(sitters.c.person == person)
        return await self._ids(tables.c.timed, tables.c.place.is_not(None), tables.c.id.in_(sat_at))

    async def groups_open_in(self, server: str) -> int:
        found: int = await first(self._connection, _GROUPS_OPEN, server=server)
        return found

    async def on_the_clock(self) -> list[str]:
        return await self._ids(tables.c.timed, tables.c.place.is_not(None))

    async def untimed_since(self, touched: float) -> list[str]:
        """The open games with no clock that have been played since then, and own their player's DMs."""
        seated = tables.c.id.in_(select(seats.c.table_id))
        return await self._ids(~tables.c.timed, tables.c.touched >= touched, seated)

    async def open_or_touched_after(self, moment: float) -> list[str]:
        return await self._ids(or_(tables.c.place.is_not(None), tables.c.touched > moment))

    async def due_by(self, now: float) -> list[str]:
        return [
            table_id for (table_id,) in await fetch(self._connection, _DUE, platform=self._platform, now=now)
        ]

    async def next_due(self, after: float) -> float | None:
        await self.flush()
        due: float | None = await first(self._connection, _NEXT_DUE, platform=self._platform, after=after)
        return due

    async def last_touched(self) -> float | None:
        found: float | None = await self._connection.scalar(
            select(func.max(tables.c.touched)).where(tables.c.platform == self._platform)
        )
        return found

    async def save(self, table: Table, due: float | None) -> None:
        is_new = table.id not in self._tables
        self._tables[table.id] = table = table.copy()
        if is_new:
            self.require_lock(table.server)
            fixed = {
                "id": table.id,
                "platform": self._platform,
                "server": table.server,
                "timed": table.timed,
                "solo": table.solo,
            }
            await write(self._connection, _ADD, [fixed | self._row(table, due)])
            return
        self._unwritten[table.id] = table, due
        if table.place is None:
            await self.flush()  # The next move of this batch may want the place.

    def saved(self) -> list[Table]:
        """The tables that have been written, still decoded. They are the store's own: do not change them."""
        return [table for table in self._tables.values() if isinstance(table, Table)]

    async def postpone(self, table_id: str, due: float) -> None:
        await self._connection.execute(_UPDATE, {"table": table_id, "due": due})

    async def hasten(self, person: str, place: str | None, due: float) -> None:
        """Makes their table, and the one at that place, due by then."""
        theirs = tables.c.id.in_(select(seats.c.table_id).where(seats.c.person == person))
        later = or_(tables.c.due.is_(None), tables.c.due > due)
        near = or_(theirs, tables.c.place == (place or ""))
        await self.flush()
        await self._connection.execute(update(tables).where(near, later).values(due=due))

    async def audience(self, table_id: str) -> list[str]:
        """The channel that a table occupies, and the people whose DMs it owns."""
        channel = select(tables.c.place).where(tables.c.id == table_id, ~tables.c.solo)
        people = select(seats.c.person).where(seats.c.table_id == table_id)
        return [address for address in await self._connection.scalars(channel.union(people)) if address]

    async def remove(self, table_id: str) -> None:
        self.changed[table_id] = None
        self._tables.pop(table_id, None)
        self._unwritten.pop(table_id, None)
        await self._connection.execute(delete(tables).where(tables.c.id == table_id))
        for held in (seats, sitters):
            await self._connection.execute(delete(held).where(held.c.table_id == table_id))

    async def take_seat(self, person: str, table_id: str) -> None:
        """Gives their DMs to this table, from whichever had them."""
        self.require_lock(person)
        self._seats[person] = table_id
        self.seated.add(person)
        for statement in (_SEAT, _NOTE_SITTER):
            await write(self._connection, statement, [{"person": person, "table_id": table_id}])

    async def free_seats(self, people: Collection[str], table_id: str) -> None:
        self._seats |= {person: None for person in people if self._seats.get(person) == table_id}
        await self._connection.execute(
            delete(seats).where(seats.c.person.in_(people), seats.c.table_id == table_id)
        )

    async def flush(self) -> None:
        rows = [{"table": table.id, **self._row(table, due)} for table, due in self._unwritten.values()]
        await write(self._connection, _UPDATE, rows)
        self._unwritten.clear()

    def _row(self, table: Table, due: float | None) -> dict[str, object]:
        self.changed[table.id] = data = json.encode(table)
        return {"place": table.place, "due": due, "touched": table.touched, "data": data}

    async def _ids(self, *conditions: ColumnElement[bool]) -> list[str]:
        query = select(tables.c.id).where(tables.c.platform == self._platform, *conditions)
        return list(await self._connection.scalars(query.order_by(tables.c.due)))
