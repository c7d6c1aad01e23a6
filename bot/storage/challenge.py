"""Who has played the weekly challenge, and each hand that they were dealt.

A week is known by the ordinal of its Wednesday, and 0 stands for none.
"""

from collections import defaultdict

from msgspec import Struct, json, structs
from sqlalchemy import Column, ColumnElement, Integer, LargeBinary, Table, Text, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.upsert import insert, replacing
from bot.storage.weekly import Week
from games.woker import Play

challengers = Table(
    "challengers",
    metadata,
    Column("server", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("seen", Integer, nullable=False),
    Column("played", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("shared", Integer, nullable=False),
)

hands = Table(
    "challenge_hands",
    metadata,
    Column("server", Text, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("number", Integer, primary_key=True),  # From 1, in the order played.
    Column("cards", Text, nullable=False),
    Column("table_id", Text),  # Until the hand is over.
    Column("score", Integer),
    Column("play", LargeBinary),
)
_p, _h = challengers.c, hands.c


class Challenger(Struct, frozen=True):
    server: str
    person: str
    name: str
    seen: int = 0  # The last week in which they played or practised.
    played: int = 0  # The last in which they played.
    streak: int = 0  # As of that week.
    shared: int = 0  # The last whose result they posted.


class Hand(Struct, frozen=True):
    cards: str
    play: Play | None  # None until it is scored.


class Total(Struct, frozen=True):
    person: str
    name: str
    score: int
    hands: int
    streak: int
    rank: int


async def challenger(connection: AsyncConnection, server: str, person: str) -> Challenger | None:
    query = select(challengers).where(_p.server == server, _p.person == person)
    row = (await connection.execute(query)).first()
    return Challenger(**row._asdict()) if row else None


async def servers_of(connection: AsyncConnection, person: str) -> list[str]:
    return list(await connection.scalars(select(_p.server).where(_p.person == person)))


async def save(connection: AsyncConnection, who: Challenger) -> None:
    await connection.execute(replacing(challengers), structs.asdict(who))


async def claim_share(connection: AsyncConnection, week: Week, person: str) -> bool:
    unshared = update(challengers).where(_p.server == week.server, _p.person == person, _p.shared < week.day)
    return await connection.scalar(unshared.values(shared=week.day).returning(_p.person)) is not None


async def deal(
    connection: AsyncConnection, week: Week, person: str, number: int, cards: str, table: str
) -> None:
    """The primary key is what makes it one try: a second deal of a hand fails its transaction."""
    row = {"server": week.server, "day": week.day, "person": person, "number": number}
    await connection.execute(insert(hands).values(cards=cards, table_id=table, **row))


async def score(
    connection: AsyncConnection, week: Week, person: str, table: str, play: Play, *, over: bool
) -> None:
    kept = json.encode(structs.replace(play, spare=(), refused=()))
    hand = update(hands).where(*_of(week), _h.person == person, _h.table_id == table)
    await connection.execute(hand.values(score=play.score, play=kept, table_id=None if over else table))


async def hands_of(connection: AsyncConnection, week: Week, person: str) -> list[Hand]:
    """In the order played."""
    return (await _hands(connection, *_of(week), _h.person == person))[person]


async def everyones_hands(connection: AsyncConnection, week: Week) -> dict[str, list[Hand]]:
    return await _hands(connection, *_of(week))


async def is_played(connection: AsyncConnection, week: Week) -> bool:
    return await connection.scalar(select(_h.number).where(*_of(week)).limit(1)) is not None


async def open_before(connection: AsyncConnection, week: Week) -> list[str]:
    """The tables of hands from earlier weeks that have not been seen to end."""
    query = select(_h.table_id).where(_h.server == week.server, _h.day < week.day, _h.table_id.is_not(None))
    return list(await connection.scalars(query))


async def totals(connection: AsyncConnection, week: Week) -> list[Total]:
    """Best first. Equal scores share a rank."""
    total = func.sum(_h.score)
    query = (
        select(_p.person, _p.name, total, func.count(), _p.streak, func.rank().over(order_by=total.desc()))
        .join(hands, (_h.server == _p.server) & (_h.person == _p.person))
        .where(*_of(week), _h.score.is_not(None))
        .group_by(_p.person, _p.name, _p.streak)
        .order_by(total.desc(), _p.name)
    )
    return [Total(*row) for row in await connection.execute(query)]


async def prune(connection: AsyncConnection, server: str, hands_before: int, people_before: int) -> None:
    await connection.execute(delete(hands).where(_h.server == server, _h.day < hands_before))
    await connection.execute(delete(challengers).where(_p.server == server, _p.seen < people_before))


async def _hands(connection: AsyncConnection, *which: ColumnElement[bool]) -> dict[str, list[Hand]]:
    query = select(_h.person, _h.cards, _h.play).where(*which).order_by(_h.number)
    found = defaultdict(list)
    for person, cards, play in await connection.execute(query):
        found[person].append(Hand(cards, json.decode(play, type=Play) if play else None))
    return found


def _of(week: Week) -> tuple[ColumnElement[bool], ...]:
    return _h.server == week.server, _h.day == week.day
