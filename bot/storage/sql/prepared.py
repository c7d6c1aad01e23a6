"""A faster way to run the statements that every move needs.

SQLAlchemy's work on a statement takes longer than the database's. A statement that is run through this module
is compiled once, and goes straight to the driver.

- On SQLite it makes one trip to aiosqlite's thread if it may have to wait for the write lock. Once the
  transaction holds that lock, it runs on the event loop's own thread, so it must be quick. The commit, which
  waits for the disk, always goes to aiosqlite's thread.
- On PostgreSQL a transaction's first statement goes through SQLAlchemy, which begins the transaction.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import json
from sqlalchemy import ARRAY, URL, Select, Text, TextClause, bindparam, column, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.expression import CompoundSelect, FunctionElement, UpdateBase

from bot.storage.sql.outage_reason import Unavailable

Statement = Select[*tuple[Any, ...]] | CompoundSelect[*tuple[Any, ...]] | UpdateBase | TextClause
type _Values = Mapping[str, object]
type _Rows = Sequence[Sequence[Any]]


async def fetch(connection: AsyncConnection, statement: Statement, **given: object) -> _Rows:
    """Runs a module's constant statement. No type is converted, so SQLite gives a Boolean as 0 or 1."""
    if connection.dialect.name == "sqlite":
        given |= {
            name: json.encode(value).decode() for name, value in given.items() if isinstance(value, list)
        }
    return await _on_driver(connection, statement, given)


async def first(connection: AsyncConnection, statement: Statement, **given: object) -> Any:  # noqa: ANN401
    """The first column of the first row, or None if there is no row."""
    rows = await fetch(connection, statement, **given)
    return rows[0][0] if rows else None


async def write(connection: AsyncConnection, statement: Statement, rows: Sequence[_Values]) -> None:
    """Runs a module's constant statement once for each row. They all have the same keys."""
    if rows:
        await _on_driver(connection, statement, rows)


def items(name: str) -> Select[str]:
    """The strings of the list parameter of that name. Unlike IN (…), its SQL is the same for any length."""
    return select(column("value", Text)).select_from(_Items(bindparam(name, type_=ARRAY(Text))))


class _Items(FunctionElement[str]):
    inherit_cache = True


@compiles(_Items, "sqlite")
def _json_items(element: _Items, compiler: SQLCompiler, **_: object) -> str:
    return f"json_each({compiler.process(element.clauses)})"


@compiles(_Items, "postgresql")
def _array_items(element: _Items, compiler: SQLCompiler, **_: object) -> str:
    return f"unnest({compiler.process(element.clauses)}) AS items(value)"


@lru_cache(maxsize=256)
def _compiled(
    statement: Statement, driver: str, given: tuple[str, ...]
) -> tuple[str, Callable[[_Values], list[object]]]:
    """The SQL, and a function that puts the given values in order among those that the statement holds."""
    dialect = URL.create(driver).get_dialect()()
    compiled = statement.compile(dialect=dialect, column_keys=list(given))
    assert isinstance(compiled, SQLCompiler)
    held = {
        name: bind.value
        for bind, name in compiled.bind_names.items()
        if name not in given and not bind.required
    }
    order = compiled.positiontup or []
    return str(compiled), lambda values: [held[name] if name in held else values[name] for name in order]


def _bound(statement: Statement, driver: str, values: _Values | Sequence[_Values]) -> tuple[str, list[Any]]:
    """The SQL, and its arguments for one run or for each of many."""
    if isinstance(values, Mapping):
        sql, in_order = _compiled(statement, driver, tuple(values))
        return sql, in_order(values)
    sql, in_order = _compiled(statement, driver, tuple(values[0]))
    return sql, [*map(in_order, values)]


def _on_driver(
    connection: AsyncConnection, statement: Statement, values: _Values | Sequence[_Values]
) -> Awaitable[_Rows]:
    return (_on_sqlite if connection.dialect.name == "sqlite" else _on_postgres)(
        connection, statement, values
    )


async def _on_sqlite(
    connection: AsyncConnection, statement: Statement, values: _Values | Sequence[_Values]
) -> _Rows:
    if not connection.in_transaction():  # Or SQLAlchemy would see nothing to commit.
        await connection.begin()
    assert connection.sync_connection
    pooled, once = connection.sync_connection.connection, isinstance(values, Mapping)
    threaded: Any = pooled.driver_connection
    sql, arguments = _bound(statement, "sqlite", values)
    try:
        if threaded.in_transaction:  # It began as IMMEDIATE, and so holds the lock.
            if "sqlite3" not in pooled.info:
                pooled.info["sqlite3"] = (await threaded.cursor()).connection
            driver = pooled.info["sqlite3"]
            return list((driver.execute if once else driver.executemany)(sql, arguments))
        if once:
            return list(await threaded.execute_fetchall(sql, arguments))
        await threaded.executemany(sql, arguments)
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
    return []


async def _on_postgres(
    connection: AsyncConnection, statement: Statement, values: _Values | Sequence[_Values]
) -> _Rows:
    assert connection.sync_connection
    driver: Any = connection.in_transaction() and connection.sync_connection.connection.driver_connection
    if not (driver and not driver.is_closed() and driver.is_in_transaction()):
        result = await connection.execute(statement, values)
        return result.all() if result.returns_rows else []
    sql, arguments = _bound(statement, "postgresql+asyncpg", values)
    try:
        run = (
            driver.fetch(sql, *arguments)
            if isinstance(values, Mapping)
            else driver.executemany(sql, arguments)
        )
        return await run or []
    except BaseException as error:
        # After a timeout or a cancellation, the connection may still be waiting for the server.
        lost = driver.is_closed() or isinstance(error, OSError | asyncio.CancelledError)
        if lost:
            driver.terminate()
            await connection.invalidate()
        if isinstance(error, OSError):
            raise Unavailable.because_of(error) from error
        if isinstance(error, Exception):
            raise DBAPIError(sql, None, error, connection_invalidated=lost) from error
        raise
