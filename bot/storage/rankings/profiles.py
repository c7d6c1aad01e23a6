"""Each player's rating, streak and personal bests in one game on one server."""

from collections.abc import Collection, Sequence

from msgspec import Struct, structs
from sqlalchemy import Integer, bindparam, literal, literal_column, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import profiles
from bot.storage.sql.prepared import fetch, items, write
from bot.storage.sql.upsert import replacing

FIGURES = ("best", "letters", "best_streak")  # The fields of which a server keeps a record.


class Profile(Struct):
    person: str
    name: str
    skill: float | None = None  # What rankings.ratings makes the rating from. None until a ranked game.
    doubt: float | None = None  # Only 0.2.0 used it.
    streak: int = 0  # Ranked games won in a row.
    best_streak: int = 0
    best: int = 0  # In one round or hand.
    longest_word: str = ""
    letters: int = 0  # In the longest word.

    def add_win(self) -> None:
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)


_c = profiles.c
_READ = select(*(_c[name] for name in Profile.__struct_fields__)).where(
    _c.server == bindparam("server"), _c.game == bindparam("game")
)
_OF = _READ.where(_c.person.in_(items("people")))
# With its numbers in its text, PostgreSQL plans the statement once and not at each run.
_ZERO, _ONE = literal_column("0", Integer), literal_column("1", Integer)
_BEST = {name: _READ.where(_c[name] > _ZERO).order_by(_c[name].desc()).limit(_ONE) for name in FIGURES}
_LEADERS = union_all(*(select(literal(figure), best.subquery()) for figure, best in _BEST.items()))
_SAVE = replacing(profiles)


async def of(
    connection: AsyncConnection, server: str, game: str, people: Collection[str]
) -> dict[str, Profile]:
    """The profiles of those of these people who have one, by id."""
    rows = await fetch(connection, _OF, server=server, game=game, people=list(people))
    return {person: Profile(person, *rest) for person, *rest in rows}


async def save(connection: AsyncConnection, server: str, game: str, changed: Sequence[Profile]) -> None:
    rows = [structs.asdict(profile) | {"server": server, "game": game} for profile in changed]
    await write(connection, _SAVE, rows)


async def leaders(connection: AsyncConnection, server: str, game: str) -> dict[str, Profile]:
    """The holder of each of the server's records, by its name in FIGURES."""
    rows = await fetch(connection, _LEADERS, server=server, game=game)
    found = {figure: Profile(*row) for figure, *row in rows}
    return {figure: found[figure] for figure in FIGURES if figure in found}
