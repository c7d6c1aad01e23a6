"""Each server's weeks: their words and hands, and whether they have been posted.

A week is known by its `day`, the ordinal of its Wednesday.
"""

from typing import Any

from msgspec import Struct, json
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Integer,
    LargeBinary,
    Row,
    Table,
    Text,
    delete,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.upsert import insert
from games.woker import Deck

weeks = Table(
    "weeks",
    metadata,
    Column("server", Text, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("follows", Integer, nullable=False),
    Column("deal", LargeBinary, nullable=False),
    Column("queued", Text, nullable=False),
    Column("posted_in", Text),
    Column("recapped", Boolean, nullable=False),
)
_c = weeks.c


class Deal(Struct, frozen=True):
    words: tuple[str, ...]  # None at all if the deck cannot spell five.
    hands: tuple[str, ...]
    secret: str
    deck: Deck


class Week(Struct, frozen=True):
    server: str
    day: int
    follows: int  # The week before, passing over any that the bot slept through.
    deal: Deal
    queued: tuple[str, ...] = ()  # A moderator's words for the week after.
    posted_in: str | None = None


async def get(connection: AsyncConnection, server: str, day: int, *, lock: bool = False) -> Week | None:
    query = select(weeks).where(_c.server == server, _c.day == day)
    row = (await connection.execute(query.with_for_update() if lock else query)).first()
    return _week(row) if row else None


async def latest(connection: AsyncConnection, server: str) -> Week | None:
    query = select(weeks).where(_c.server == server).order_by(_c.day.desc()).limit(1)
    row = (await connection.execute(query)).first()
    return _week(row) if row else None


async def kept(connection: AsyncConnection, server: str) -> list[Week]:
    return [_week(row) for row in await connection.execute(select(weeks).where(_c.server == server))]


async def add(connection: AsyncConnection, week: Week) -> Week:
    """Gives the week as it is stored, since another worker may have been first."""
    row = {"server": week.server, "day": week.day, "follows": week.follows, "deal": json.encode(week.deal)}
    await connection.execute(insert(weeks).values(queued="", recapped=False, **row).on_conflict_do_nothing())
    return await get(connection, week.server, week.day) or week


async def redeal(connection: AsyncConnection, week: Week, deal: Deal) -> None:
    await connection.execute(update(weeks).where(*_this(week)).values(deal=json.encode(deal)))


async def queue(connection: AsyncConnection, week: Week, words: tuple[str, ...]) -> None:
    await connection.execute(update(weeks).where(*_this(week)).values(queued=" ".join(words)))


async def claim_post(connection: AsyncConnection, week: Week, channel: str | None) -> bool:
    """Records where the week is posted. True for the one caller that changes that."""
    change = (
        update(weeks).where(*_this(week), _c.posted_in.is_distinct_from(channel)).values(posted_in=channel)
    )
    return await connection.scalar(change.returning(_c.day)) is not None


async def claim_recaps(connection: AsyncConnection, week: Week) -> list[Week]:
    """The earlier weeks whose players have not had their results. Each is given out once."""
    earlier = update(weeks).where(_c.server == week.server, _c.day < week.day, ~_c.recapped)
    return [_week(row) for row in await connection.execute(earlier.values(recapped=True).returning(weeks))]


async def prune(connection: AsyncConnection, server: str, before: int) -> None:
    await connection.execute(delete(weeks).where(_c.server == server, _c.day < before))


def _this(week: Week) -> tuple[ColumnElement[bool], ...]:
    return _c.server == week.server, _c.day == week.day


def _week(row: Row[*tuple[Any, ...]]) -> Week:
    deal = json.decode(row.deal, type=Deal)
    return Week(row.server, row.day, row.follows, deal, tuple(row.queued.split()), row.posted_in)
