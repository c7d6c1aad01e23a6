"""Finds, and erases, all that is kept about one person or one server.

It looks through every module of bot.storage for tables, and goes by the names of their columns. So a new
table with a `person` or `server` column is covered as it stands, whichever games and platforms are in use.
Each erasure is logged, with its time `at`.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

import sqlalchemy
from msgspec import DecodeError, Struct, json
from sqlalchemy import Column, ColumnElement, Table, Text, and_, delete, null, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import storage
from bot.chat.labels import COMPUTER
from bot.chat.paging import key_prefix, may_show_in
from bot.storage import erasure_log, table_model
from bot.storage.contests import attempt_rounds
from bot.storage.locks import WHOLE_PLATFORM
from bot.storage.rankings import standings
from bot.storage.schema import (
    outbox,
    scheduled_jobs,
    season_points,
    seen,
    sitters,
    slots,
    stored_pages,
    tables,
    team_members,
)
from bot.storage.tables import TableStore

Row = sqlalchemy.Row[*tuple[Any, ...]]


_SAT_AT = tables.c.id == sitters.c.table_id


class _Seat(Struct):
    id: str
    name: str


class _Saved(Struct):
    """What erasure reads of a saved game or post, whichever release saved it."""

    channel: str = ""
    seats: list[_Seat] = []
    table: str | None = None


async def tables_of(connection: AsyncConnection, store: TableStore, person: str) -> list[table_model.Table]:
    """Every game table that a person has sat at, and that is still kept."""
    return [table for each in await _table_ids(connection, person) if (table := await store.get(each))]


async def rows_about(connection: AsyncConnection, person: str) -> dict[str, list[Row]]:
    """A person's rows, by the name of the database's table. Where rows have a time, the newest come first."""
    found = {}
    for table in _having("person", "server"):
        order = [table.c.at.desc()] if "at" in table.c else list(table.primary_key)
        rows = await connection.execute(select(table).where(table.c.person == person).order_by(*order))
        found[table.name] = list(rows)
    return found


async def servers_on(connection: AsyncConnection, platform: str) -> set[str]:
    """The servers of which something lasting is kept: a table whose key starts with the server."""
    columns = [table.c.server for table in _having("server") if table.primary_key.c[0] is table.c.server]
    kept = union(*(select(column).where(column.startswith(platform)) for column in columns))
    return set(await connection.scalars(kept))


async def known(connection: AsyncConnection, column: str) -> set[str]:
    """The id of every `person`, or of every `server`, of whom something is kept."""
    return {each for (each,) in await _values(connection, _having(column), column) if each}


async def people_in(connection: AsyncConnection, server: str) -> dict[str, str | None]:
    """Everyone of whom something is kept in this server, by id, each with a name if one is stored."""
    queries = (
        select(table.c.person, table.c.get("name", null().cast(Text))).where(table.c.server == server)
        for table in _having("server", "person")
        if table.name not in one_row_a_person()
    )
    found: dict[str, str | None] = {}
    for person, name in await connection.execute(union(*queries)):
        found[person] = name or found.get(person)
    for data in await connection.scalars(select(tables.c.data).where(tables.c.server == server)):
        for seat in _read(data).seats:
            if not seat.id.startswith(COMPUTER):
                found[seat.id] = found.get(seat.id) or seat.name
    return found


async def erase_person(connection: AsyncConnection, store: TableStore, person: str, at: float = 0) -> None:
    store.require_lock(WHOLE_PLATFORM)
    await erasure_log.record(connection, "person", person, at=at)
    await _remove_own_games(connection, store, person, await _table_ids(connection, person))
    await standings.remove(connection, person)
    for table in _having("person"):
        await connection.execute(delete(table).where(table.c.person == person))
    for table in (slots, outbox):
        await connection.execute(delete(table).where(table.c.address == person))
    await _drop_mentions(connection, person)
    await connection.execute(delete(stored_pages).where(stored_pages.c.key.startswith(key_prefix(person))))


async def erase_server(connection: AsyncConnection, store: TableStore, server: str, at: float = 0) -> None:
    await erasure_log.record(connection, "server", server, at=at)
    table_ids = await _found(connection, [tables], "id", server=server)
    channels = {game.channel for game in await _remove_games(connection, store, table_ids)}
    for column in ("channel", "posted_in"):
        channels |= await _found(connection, _having("server", column), column, server=server)
    people = await _found(connection, _having("server", "person"), "person", server=server)
    for channel in channels - people:  # A game played alone has its player for a channel.
        for table in (slots, outbox):
            await connection.execute(delete(table).where(table.c.address == channel))
        await connection.execute(
            delete(stored_pages).where(stored_pages.c.key.startswith(key_prefix(channel)))
        )
    for table in _having("server"):
        await connection.execute(delete(table).where(table.c.server == server))
    await _drop_mentions(connection, server)


async def erase_results(connection: AsyncConnection, server: str, game: str, at: float = 0) -> None:
    """Erases everyone's results in one game in one server."""
    await erasure_log.record(connection, "results", server, game, at=at)
    await standings.clear(connection, server, game=game)
    for table in _having("server", "game", "person"):
        await connection.execute(delete(table).where(table.c.server == server, table.c.game == game))


async def erase_player(
    connection: AsyncConnection, store: TableStore, server: str, person: str, at: float = 0
) -> None:
    """Erases one person's results in one server, with any round of a contest that they have open there."""
    await erasure_log.record(connection, "player", server, person, at=at)
    theirs = attempt_rounds.c.server == server, attempt_rounds.c.person == person
    for table_id in filter(
        None, list(await connection.scalars(select(attempt_rounds.c.table_id).where(*theirs)))
    ):
        await store.remove(table_id)
    await standings.remove(connection, person, server)
    for table in _of_players():
        await connection.execute(delete(table).where(table.c.server == server, table.c.person == person))


async def erase_member(
    connection: AsyncConnection, store: TableStore, server: str, person: str, at: float = 0
) -> None:
    """Erases all that is kept about one person in one server, and nothing that they have in another."""
    await erasure_log.record(connection, "member", server, person, at=at)
    sat_at = select(tables.c.id).where(_SAT_AT, tables.c.server == server, sitters.c.person == person)
    await _remove_own_games(connection, store, person, list(await connection.scalars(sat_at)), server)
    await standings.remove(connection, person, server)
    for table in _having("server", "person"):
        change = update(table).values(server=None) if table.name in one_row_a_person() else delete(table)
        await connection.execute(change.where(table.c.server == server, table.c.person == person))
    await _drop_mentions(connection, server, person)


async def repeat(connection: AsyncConnection, was_erased: Callable[..., bool]) -> None:
    """After a backup is restored, erases again whatever `was_erased` knows by its kind and ids."""
    store, of_results = TableStore(connection, ""), _having("server", "game", "person")
    people = await _values(connection, _having("person"), "person")
    for (person,) in people | await _values(connection, [slots, outbox], "address"):
        if was_erased("person", person):
            await erase_person(connection, store, person)
    for (server,) in await _values(connection, _having("server"), "server"):
        if was_erased("server", server):
            await erase_server(connection, store, server)
    for server, game in await _values(connection, of_results, "server", "game"):
        if was_erased("results", server, game):
            await erase_results(connection, server, game)
    for server, person in await _values(connection, _of_players(), "server", "person"):
        if was_erased("player", server, person):
            await erase_player(connection, store, server, person)
    await _repeat_members(connection, store, was_erased)


async def _repeat_members(
    connection: AsyncConnection, store: TableStore, was_erased: Callable[..., bool]
) -> None:
    sat = await connection.execute(select(tables.c.server, sitters.c.person).where(_SAT_AT))
    members = await _values(connection, _having("server", "person"), "server", "person")
    for server, person in members | {tuple(row) for row in sat if row.server}:
        if was_erased("member", server, person):
            await erase_member(connection, store, server, person)


def one_row_a_person() -> set[str]:
    """The names of the tables with one row for a person. Its `server` is only where they were last seen."""
    return {table.name for table in _having("server") if table.primary_key.c.keys() == ["person"]}


@cache
def every_table() -> list[Table]:
    """Every table that a module of bot.storage declares."""
    found = walk_packages(storage.__path__, f"{storage.__name__}.")
    skipped = ("migrations", "sql")  # They declare no table, and are slow to import.
    modules = [import_module(module.name) for module in found if module.name.split(".")[2] not in skipped]
    declared = {each for module in modules for each in vars(module).values() if isinstance(each, Table)}
    return sorted(declared, key=lambda table: table.name)


async def _table_ids(connection: AsyncConnection, person: str) -> list[str]:
    return list(await connection.scalars(select(sitters.c.table_id).where(sitters.c.person == person)))


async def _remove_own_games(
    connection: AsyncConnection,
    store: TableStore,
    person: str,
    ids: Collection[str],
    server: str | None = None,
) -> None:
    """Removes these game tables, and the pages that name the person in one server's channels or in any."""

    theirs = {"person": person} | ({"server": server} if server else {})
    games = await _remove_games(connection, store, ids)
    names = {seat.name for game in games for seat in game.seats if seat.id == person}
    names |= await _found(connection, _having("server", "person", "name"), "name", **theirs)
    channels = {game.channel for game in games}
    channels |= await _found(connection, _having("server", "person", "channel"), "channel", **theirs)
    await _drop_pages(connection, channels, {person, *names})


async def _remove_games(connection: AsyncConnection, store: TableStore, ids: Collection[str]) -> list[_Saved]:
    """Removes the game tables and their unsent posts, and gives what the tables held."""
    games = []
    for table_id in ids:
        games.append(_read(await connection.scalar(select(tables.c.data).where(tables.c.id == table_id))))
        await store.remove(table_id)
    for nonce, post in (await connection.execute(select(outbox.c.nonce, outbox.c.data))).all():
        if _read(post).table in ids:
            await connection.execute(delete(outbox).where(outbox.c.nonce == nonce))
    return games


def _read(data: bytes | None) -> _Saved:
    with suppress(DecodeError, UnicodeError):
        return json.decode(data or b"{}", type=_Saved)
    return _Saved()


async def _drop_pages(connection: AsyncConnection, channels: Collection[str], texts: Collection[str]) -> None:
    """Drops the stored pages of these channels that hold any of the texts."""
    as_saved = [json.encode(text)[1:-1] for text in texts]
    for key in list(await connection.scalars(select(stored_pages.c.key))):
        if any(may_show_in(key, channel) for channel in channels):
            pages = await connection.scalar(select(stored_pages.c.data).where(stored_pages.c.key == key))
            if pages and any(text in pages for text in as_saved):
                await connection.execute(delete(stored_pages).where(stored_pages.c.key == key))


async def _drop_mentions(connection: AsyncConnection, *ids: str) -> None:
    """Drops the marks and scheduled jobs that have each of these ids as one of their words."""

    def mentions(column: Column[str]) -> ColumnElement[bool]:
        return and_(*((" " + column + " ").contains(f" {each} ", autoescape=True) for each in ids))

    await connection.execute(delete(seen).where(mentions(seen.c.key)))
    await connection.execute(delete(scheduled_jobs).where(mentions(scheduled_jobs.c.subject)))


async def _found(connection: AsyncConnection, within: Sequence[Table], column: str, **equal: str) -> set[str]:
    """The values of a column, in the rows of these tables whose other columns are `equal` to those given."""
    queries = (select(table.c[column]).filter_by(**equal) for table in within)
    return set(filter(None, await connection.scalars(union(*queries))))


async def _values(
    connection: AsyncConnection, within: Sequence[Table], *columns: str
) -> set[tuple[str, ...]]:
    """Each different value that these columns have in any of the tables."""
    rows = await connection.execute(
        union(*(select(*(table.c[name] for name in columns)) for table in within))
    )
    return {tuple(row) for row in rows if None not in row}


def _of_players() -> list[Table]:
    """The tables that hold people's results, in games and in contests."""
    return [
        *_having("server", "game", "person"),
        *_having("server", "contest", "person"),
        season_points,
        team_members,
    ]


def _having(*columns: str) -> list[Table]:
    return [table for table in every_table() if all(name in table.c for name in columns)]
