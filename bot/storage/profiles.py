"""Each player's rating, streak and personal bests in one game on one server."""

from collections.abc import Collection, Sequence

from msgspec import Struct, structs
from sqlalchemy import Column, Double, Index, Integer, Table, Text, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.upsert import insert

profiles = Table(
    "profiles",
    metadata,
    Column("server", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("skill", Double),
    Column("doubt", Double),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("best", Integer, nullable=False),
    Column("longest_word", Text, nullable=False),
    Column("letters", Integer, nullable=False),
    Index("profiles_best", "server", "game", "best"),
    Index("profiles_letters", "server", "game", "letters"),
    Index("profiles_best_streak", "server", "game", "best_streak"),
)


class Profile(Struct):
    person: str
    name: str
    skill: float | None = None  # With `doubt`, openskill's mu and sigma. None until a ranked game.
    doubt: float | None = None
    streak: int = 0  # Ranked games won in a row.
    best_streak: int = 0
    best: int = 0  # In one round or hand.
    longest_word: str = ""
    letters: int = 0


_c = profiles.c
_READ = select(*(_c[name] for name in Profile.__struct_fields__))
_SAVE = insert(profiles).on_conflict_do_update(
    ["server", "game", "person"],
    set_={name: insert(profiles).excluded[name] for name in Profile.__struct_fields__[1:]},
)


async def of(
    connection: AsyncConnection, server: str, game: str, people: Collection[str]
) -> dict[str, Profile]:
    rows = await connection.execute(_READ.where(_c.server == server, _c.game == game, _c.person.in_(people)))
    return {row.person: Profile(*row) for row in rows}


async def save(connection: AsyncConnection, server: str, game: str, changed: Sequence[Profile]) -> None:
    if changed:
        rows = [structs.asdict(profile) | {"server": server, "game": game} for profile in changed]
        await connection.execute(_SAVE, rows)


async def leader(connection: AsyncConnection, server: str, game: str, figure: str) -> Profile | None:
    """Who has the most of one of a profile's figures, if anyone has any."""
    query = _READ.where(_c.server == server, _c.game == game, _c[figure] > 0).order_by(_c[figure].desc())
    row = (await connection.execute(query.limit(1))).first()
    return Profile(*row) if row else None
