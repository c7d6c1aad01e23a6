"""A faster way to run the statements that every move needs.

Through SQLAlchemy, a statement on SQLite makes four trips to aiosqlite's thread, which take longer than
SQLite does. A statement that is run through this module is compiled once, and makes one trip if it may have
to wait for the write lock. Once the transaction holds that lock, it runs on the event loop's own thread, so
it must be quick. The commit, which waits for the disk, always goes to aiosqlite's thread.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec import json
from sqlalchemy import ARRAY, Select, Text, TextClause, bindparam, column, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.expression import CompoundSelect, FunctionElement, UpdateBase

Statement = Select[*tuple[Any, ...]] | CompoundSelect[*tuple[Any, ...]] | UpdateBase | TextClause


async def fetch(
    connection: AsyncConnection, statement: Statement, **given: object
) -> Sequence[Sequence[Any]]:
    """Runs a module's constant statement. No type is converted, so SQLite gives a Boolean as 0 or 1."""
    if connection.dialect.name != "sqlite":
        return (await connection.execute(statement, given)).all()
    sql, constants = _for_sqlite(statement, tuple(given))
    lists = {name: json.encode(value).decode() for name, value in given.items() if isinstance(value, list)}
    return await _on_driver(connection, "execute", sql, constants | given | lists)


async def first(connection: AsyncConnection, statement: Statement, **given: object) -> Any:  # noqa: ANN401
    """The first column of the first row, or None if there is no row."""
    rows = await fetch(connection, statement, **given)
    return rows[0][0] if rows else None


async def write(
    connection: AsyncConnection, statement: Statement, rows: Sequence[Mapping[str, object]]
) -> None:
    """Runs a module's constant statement once for each row. They all have the same keys."""
    if not rows:
        return
    if connection.dialect.name != "sqlite":
        await connection.execute(statement, rows)
        return
    sql, constants = _for_sqlite(statement, tuple(rows[0]))
    await _on_driver(connection, "executemany", sql, [{**constants, **row} for row in rows])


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
def _for_sqlite(statement: Statement, names: tuple[str, ...]) -> tuple[str, dict[str, object]]:
    """The SQL, and the values that the statement holds itself."""
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=list(names))
    assert isinstance(compiled, SQLCompiler)
    return str(compiled), {
        name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
    }


async def _on_driver(
    connection: AsyncConnection, method: Literal["execute", "executemany"], sql: str, parameters: object
) -> list[Any]:
    if not connection.in_transaction():  # Or SQLAlchemy would see nothing to commit.
        await connection.begin()
    assert connection.sync_connection
    pooled = connection.sync_connection.connection
    threaded: Any = pooled.driver_connection
    try:
        if threaded.in_transaction:  # It began as IMMEDIATE, and so holds the lock.
            if "sqlite3" not in pooled.info:
                pooled.info["sqlite3"] = (await threaded.cursor()).connection
            return list(getattr(pooled.info["sqlite3"], method)(sql, parameters))
        if method == "execute":
            return list(await threaded.execute_fetchall(sql, parameters))
        await threaded.executemany(sql, parameters)
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
    return []
