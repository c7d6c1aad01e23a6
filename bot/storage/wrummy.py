"""Wrummy's own rows: expert deals made ahead, each day's deal and tries, and who has played before."""

from datetime import date, timedelta

from msgspec import Struct, json
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Integer,
    LargeBinary,
    Table,
    Text,
    delete,
    func,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import one_try
from bot.storage.schema import metadata
from bot.storage.upsert import insert
from games.wrummy import State

spares = Table(
    "wrummy_spares",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("seed", BigInteger, primary_key=True),
    Column("deal", LargeBinary, nullable=False),
)

dailies = Table(
    "wrummy_dailies",
    metadata,
    Column("server", Text, primary_key=True),
    Column("day", Text, primary_key=True),  # As 2027-01-06, in the server's time zone.
    Column("deal", LargeBinary, nullable=False),
)

tries = Table(
    "wrummy_tries",
    metadata,
    Column("server", Text, primary_key=True),
    Column("day", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("won", Boolean),  # Null until the try is over.
    Column("helps", Integer, nullable=False),  # Hints, undos and peeks.
    Column("words", Integer, nullable=False),
    Column("streak", Integer, nullable=False),  # Days won in a row, up to this one.
)

players = Table("wrummy_players", metadata, Column("person", Text, primary_key=True), Column("server", Text))


async def is_newcomer(connection: AsyncConnection, person: str, server: str | None) -> bool:
    """True once for each person."""
    row = insert(players).values(person=person, server=server).on_conflict_do_nothing()
    return await connection.scalar(row.returning(players.c.person)) is not None


async def count_spares(connection: AsyncConnection, platform: str) -> int:
    return (await connection.execute(select(func.count()).where(spares.c.platform == platform))).scalar_one()


async def add_spare(connection: AsyncConnection, platform: str, seed: int, deal: State) -> None:
    row = insert(spares).values(platform=platform, seed=seed, deal=json.encode(deal))
    await connection.execute(row.on_conflict_do_nothing())


async def take_spare(connection: AsyncConnection, platform: str) -> State | None:
    own = spares.c.platform == platform
    first = select(func.min(spares.c.seed)).where(own).scalar_subquery()
    data = await connection.scalar(delete(spares).where(own, spares.c.seed == first).returning(spares.c.deal))
    return json.decode(data, type=State) if data else None


async def forget_days(connection: AsyncConnection, up_to: str) -> None:
    for table in (dailies, tries):
        await connection.execute(delete(table).where(table.c.day <= up_to))


class Try(Struct, frozen=True):
    person: str
    name: str
    won: bool | None
    helps: int
    words: int
    streak: int


_TRIES = select(*(tries.c[name] for name in Try.__struct_fields__))


class Day(Struct, frozen=True):
    """One server's daily game."""

    server: str
    day: date

    @property
    def before(self) -> "Day":
        return Day(self.server, self.day - timedelta(days=1))

    async def deal(self, connection: AsyncConnection) -> State | None:
        data = await connection.scalar(select(dailies.c.deal).where(*self._rows(dailies)))
        return json.decode(data, type=State) if data else None

    async def agree_on(self, connection: AsyncConnection, deal: State) -> State:
        """The day's deal, which is this one unless another came first."""
        row = insert(dailies).values(server=self.server, day=str(self.day), deal=json.encode(deal))
        await connection.execute(row.on_conflict_do_nothing())
        return await self.deal(connection) or deal

    async def begin(self, connection: AsyncConnection, person: str, name: str, now: float) -> None:
        """The try may have begun already, at a table that a fault has closed."""
        row = {"server": self.server, "day": str(self.day), "person": person, "name": name}
        await connection.execute(
            insert(tries).values(**row, helps=0, words=0, streak=0).on_conflict_do_nothing()
        )
        await one_try.use(connection, self._mark(person), now)

    async def was_begun_by(self, connection: AsyncConnection, person: str) -> bool:
        """True even after their try has been erased."""
        return await one_try.is_used(connection, self._mark(person))

    async def end(
        self, connection: AsyncConnection, person: str, *, won: bool, helps: int, words: int
    ) -> None:
        before = await self.before.try_of(connection, person)
        streak = 1 + (before.streak if before else 0) if won else 0
        own = update(tries).where(*self._rows(tries), tries.c.person == person)
        await connection.execute(own.values(won=won, helps=helps, words=words, streak=streak))

    async def try_of(self, connection: AsyncConnection, person: str) -> Try | None:
        row = (await connection.execute(_TRIES.where(*self._rows(tries), tries.c.person == person))).first()
        return Try(*row) if row else None

    async def ranked(self, connection: AsyncConnection) -> list[tuple[int, Try]]:
        """The tries that are over, best first, each with its rank. Equal tries share one."""
        order = tries.c.won.desc(), tries.c.helps, tries.c.words
        query = _TRIES.add_columns(func.rank().over(order_by=order))
        query = query.where(*self._rows(tries), tries.c.won.is_not(None)).order_by(*order, tries.c.name)
        return [(rank, Try(*row)) for *row, rank in await connection.execute(query)]

    def _mark(self, person: str) -> str:
        return one_try.mark_of("wrummy", f"{self.server} {self.day}", person)

    def _rows(self, table: Table) -> tuple[ColumnElement[bool], ...]:
        return table.c.server == self.server, table.c.day == str(self.day)
