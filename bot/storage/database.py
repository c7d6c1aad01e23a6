"""Opens the database, SQLite or PostgreSQL, and brings its schema up to date."""

import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, event, func, inspect, select, text
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.location import sqlite_file
from bot.storage.outage_reason import in_words
from bot.storage.schema import REVISION
from games.common import Refusal

_CONNECT_SECONDS = 5
_STATEMENT_SECONDS = 60


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[AsyncEngine]:
    async with open_unmigrated(url) as engine:
        with explained(url):
            async with engine.begin() as connection:
                await connection.run_sync(_migrate)
        yield engine


@asynccontextmanager
async def open_unmigrated(url: str) -> AsyncIterator[AsyncEngine]:
    with explained(url):
        path = sqlite_file(url)
        engine = _sqlite(path) if path else _postgres(url)
    try:
        yield engine
    finally:
        await engine.dispose()


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Turns a database that cannot be used into one line that says what to check."""
    try:
        yield
    except ValueError:  # Its message may quote the password.
        raise Refusal(
            "DATABASE_URL cannot be read. Check its port and options, and write any / ? # or @ "
            "in its password as %2F %3F %23 or %40."
        ) from None
    except Exception as error:
        reason = in_words(error) or (str(error.orig) if isinstance(error, DBAPIError) else None)
        if reason is None:
            raise
        if path := sqlite_file(url):
            raise Refusal(
                f"Cannot use the database {path}: {reason}. Check that its folder exists, can be written to "
                "and has room, or set DATABASE_URL to another file."
            ) from error
        raise Refusal(
            f"Cannot use the PostgreSQL database: {reason}. Check that its server is running, "
            "and the host, user, password and name in DATABASE_URL."
        ) from error


def _sqlite(path: Path) -> AsyncEngine:
    if not path.exists():
        os.close(os.open(path, os.O_CREAT, 0o600))
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"isolation_level": "IMMEDIATE"},
        hide_parameters=True,  # They hold players' lists, which must not reach a log.
    )
    event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: DBAPIConnection, _record: object) -> None:
    cursor = connection.cursor()
    try:
        cursor.execute("PRAGMA journal_mode=WAL")
    except sqlite3.OperationalError:
        # Another platform is setting up the same new file. The pragma does not wait for that, but BEGIN does.
        cursor.execute("BEGIN IMMEDIATE")
        cursor.execute("ROLLBACK")
        cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.close()


def _postgres(url: str) -> AsyncEngine:
    """asyncpg reads the URL itself, so sslmode and the rest mean what they do to psql."""
    return create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            "dsn": f"postgresql://{url.partition('://')[2]}",
            "timeout": _CONNECT_SECONDS,
            "command_timeout": _STATEMENT_SECONDS,
        },
        hide_parameters=True,
        pool_size=2,
        pool_pre_ping=True,
    )


def _migrate(connection: Connection) -> None:
    if revision_of(connection) != REVISION:
        lock_schema(connection)
        upgrade(connection, "head")


def revision_of(connection: Connection) -> str | None:
    """None if wordparlor has never used this database."""
    versioned = inspect(connection).has_table("alembic_version")
    return connection.scalar(text("SELECT version_num FROM alembic_version")) if versioned else None


def lock_schema(connection: Connection) -> None:
    """Until the transaction ends."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # The driver would commit each schema change alone.
    else:
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext("wordparlor migration"))))


def upgrade(connection: Connection, revision: str) -> None:
    # Alembic is slow to import, and most starts have no need of it.
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "bot.storage:migrations")
    try:
        command.upgrade(settings, revision)
    except util.CommandError as error:
        raise Refusal("The database was written by a newer wordparlor. Upgrade this one.") from error
