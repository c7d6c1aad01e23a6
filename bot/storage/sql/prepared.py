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
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import json
from sqlalchemy import ARRAY, Dialect, Select, Text, TextClause, bindparam, column, select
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
        for name, value in given.items():
            if isinstance(value, list):
                given[name] = json.encode(value).decode()
    return await _on_driver(connection, statement, [given])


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
    """The inner SELECT hides the list's length, or else PostgreSQL would plan each run afresh."""
    return f"unnest((SELECT {compiler.process(element.clauses)})) AS items(value)"


@lru_cache(maxsize=256)
def _compiled(
    statement: Statement, dialect: Callable[[], Dialect], given: tuple[str, ...]
) -> tuple[str, Sequence[str], dict[str, object]]:
    """The SQL, the names of its parameters in order, and the values that the statement holds itself."""
    compiled = statement.compile(dialect=dialect(), column_keys=list(given))
    assert isinstance(compiled, SQLCompiler)
    binds = compiled.bind_names.items()
    held = {name: bind.value for bind, name in binds if not (bind.required or name in given)}
    return str(compiled), compiled.positiontup or (), held


async def _on_driver(connection: AsyncConnection, statement: Statement, runs: Sequence[_Values]) -> _Rows:
    """Gives the statement's rows, if it is run once."""
    if not connection.in_transaction():  # Or SQLAlchemy would see nothing to commit.
        await connection.begin()
    assert connection.sync_connection
    dialect, pooled = connection.dialect, connection.sync_connection.connection
    driver: Any = pooled.driver_connection
    kind: Callable[[], Dialect] = type(dialect)
    sql, names, held = _compiled(statement, kind, tuple(runs[0]))
    arguments = [[held[name] if name in held else run[name] for name in names] for run in runs]
    if dialect.name == "sqlite":
        return await _on_sqlite(driver, pooled.info, sql, arguments)
    if not driver.is_closed() and driver.is_in_transaction():
        return await _on_postgres(connection, driver, sql, arguments)
    result = await connection.execute(statement, runs)
    return result.all() if result.returns_rows else []


async def _on_sqlite(threaded: Any, info: dict[str, Any], sql: str, arguments: _Rows) -> _Rows:  # noqa: ANN401
    once = len(arguments) == 1
    try:
        if threaded.in_transaction:  # It began as IMMEDIATE, and so holds the lock.
            if "sqlite3" not in info:
                info["sqlite3"] = (await threaded.cursor()).connection
            driver = info["sqlite3"]
            return list(driver.execute(sql, arguments[0]) if once else driver.executemany(sql, arguments))
        if once:
            return list(await threaded.execute_fetchall(sql, arguments[0]))
        await threaded.executemany(sql, arguments)
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
    return []


async def _on_postgres(connection: AsyncConnection, driver: Any, sql: str, arguments: _Rows) -> _Rows:  # noqa: ANN401
    try:
        run = driver.fetch(sql, *arguments[0]) if len(arguments) == 1 else driver.executemany(sql, arguments)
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
