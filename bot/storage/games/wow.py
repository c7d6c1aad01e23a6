"""Each game of WOW practice that someone has played."""

from typing import NamedTuple

from sqlalchemy import Boolean, Column, Double, Integer, Table, Text, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata

practice_games = Table(
    "practice_games",
    metadata,
    Column("person", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("server", Text),  # None if it was begun in a DM.
    Column("at", Double, nullable=False),
    Column("level", Text, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("points", Integer, nullable=False),
    Column("best", Integer, nullable=False),  # In one round.
    Column("letters", Integer, nullable=False),  # In the longest word that scored.
)
_c = practice_games.c


class Record(NamedTuple):
    """One person's games against one level, added up."""

    games: int = 0
    wins: int = 0
    best: int = 0
    letters: int = 0


async def records(connection: AsyncConnection, person: str, server: str | None) -> dict[str, Record]:
    """By level. A server sees its own games and those begun in a DM, and with no server all are counted."""
    query = (
        select(_c.level, func.count(), func.count().filter(_c.won), func.max(_c.best), func.max(_c.letters))
        .where(_c.person == person)
        .group_by(_c.level)
    )
    if server:
        query = query.where(or_(_c.server == server, _c.server.is_(None)))
    return {level: Record(*figures) for level, *figures in await connection.execute(query)}
