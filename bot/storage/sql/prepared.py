"""A faster way to run the statements that every move needs.

Through SQLAlchemy, a statement on SQLite makes four trips to aiosqlite's thread, which take longer than
SQLite does. A statement that is run through this module is compiled once, and makes one trip.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import json
from sqlalchemy import ARRAY, Select, Text, bindparam, column, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.expression import CompoundSelect, FunctionElement, UpdateBase

Statement = Select[*tuple[Any, ...]] | CompoundSelect[*tuple[Any, ...]] | UpdateBase


async def fetch(
    connection: AsyncConnection, statement: Statement, **given: object
) -> Sequence[Sequence[Any]]:
    """Runs a module's constant statement. No type is converted, so SQLite gives a Boolean as 0 or 1."""
    if connection.dialect.name != "sqlite":
        return (await connection.execute(statement, given)).all()
    sql, constants = _for_sqlite(statement, tuple(given))
    lists = {name: json.encode(value).decode() for name, value in given.items() if isinstance(value, list)}
    rows: list[Any] = await _on_driver(connection, "execute_fetchall", sql, constants | given | lists)
    return rows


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


async def _on_driver(connection: AsyncConnection, method: str, sql: str, parameters: object) -> Any:  # noqa: ANN401
    if not connection.in_transaction():  # Or SQLAlchemy would see nothing to commit.
        await connection.begin()
    assert connection.sync_connection
    try:
        return await getattr(connection.sync_connection.connection.driver_connection, method)(sql, parameters)
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
