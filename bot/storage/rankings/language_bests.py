"""Each player's best round and longest word in a language other than the default, which `profiles` holds."""

from collections.abc import Collection, Sequence

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.rankings.profiles import Profile
from bot.storage.schema import language_bests
from bot.storage.sql.upsert import replacing

FIGURES = ("best", "letters")
_FIELDS = ("person", "name", "best", "longest_word", "letters")
_c = language_bests.c


async def languages(connection: AsyncConnection, server: str, game: str) -> list[str]:
    query = select(_c.language).where(_c.server == server, _c.game == game).distinct()
    return sorted(await connection.scalars(query))


async def of(
    connection: AsyncConnection, server: str, game: str, language: str, people: Collection[str]
) -> dict[str, Profile]:
    rows = await connection.execute(_read(server, game, language).where(_c.person.in_(people)))
    return {row.person: Profile(**row._asdict()) for row in rows}


async def save(
    connection: AsyncConnection, server: str, game: str, language: str, changed: Sequence[Profile]
) -> None:
    where = {"server": server, "game": game, "language": language}
    if rows := [where | {name: getattr(each, name) for name in _FIELDS} for each in changed]:
        await connection.execute(replacing(language_bests), rows)


async def leaders(connection: AsyncConnection, server: str, game: str, language: str) -> dict[str, Profile]:
    """The holder of each record, by its name in FIGURES."""
    found = {}
    for figure in FIGURES:
        query = _read(server, game, language).where(_c[figure] > 0).order_by(_c[figure].desc()).limit(1)
        if row := (await connection.execute(query)).first():
            found[figure] = Profile(**row._asdict())
    return found


def _read(server: str, game: str, language: str) -> Select[*tuple[object, ...]]:
    where = _c.server == server, _c.game == game, _c.language == language
    return select(*(_c[name] for name in _FIELDS)).where(*where)
