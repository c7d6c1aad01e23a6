"""Opens the database and brings its schema up to date."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event, inspect, text
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.schema import REVISION
from games.common import Refusal


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[AsyncEngine]:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"isolation_level": "IMMEDIATE"},
        hide_parameters=True,  # They hold players' lists, which must not reach a log.
    )
    event.listen(engine.sync_engine, "connect", _configure)
    try:
        with _explained(path):
            os.close(os.open(path, os.O_CREAT, 0o600))
            async with engine.begin() as connection:
                await connection.run_sync(_migrate)
        yield engine
    finally:
        await engine.dispose()


@contextmanager
def claim_platform(path: Path, platform: str) -> Iterator[None]:
    """One process serves a platform's tables. The system frees a killed one's lock at once."""
    lock = FileLock(f"{path.resolve()}.{platform}.lock", blocking=False)
    with _explained(path):
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(
                f"Another wordparlor is already serving {platform} from {path}. Stop it first."
            ) from None
    try:
        yield
    finally:
        lock.release()


def trouble(error: Exception) -> str | None:
    """Why the database cannot work, in its own words. None if the error is of another kind."""
    return str(error.orig) if isinstance(error, OperationalError) else None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, DBAPIError) as error:
        reason = error.strerror if isinstance(error, OSError) else error.orig
        raise Refusal(
            f"Cannot use the database {path}: {reason}. Check that its folder exists, can be written to "
            "and has room, or set DATABASE_URL to another file."
        ) from error


def _configure(connection: DBAPIConnection, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.close()


def _migrate(connection: Connection) -> None:
    versioned = inspect(connection).has_table("alembic_version")
    if versioned and connection.scalar(text("SELECT version_num FROM alembic_version")) == REVISION:
        return
    # Alembic is slow to import, and most starts have no need of it.
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "bot.storage:migrations")
    connection.exec_driver_sql("BEGIN IMMEDIATE")  # The driver would commit each schema change alone.
    try:
        command.upgrade(settings, "head")
    except util.CommandError as error:
        raise Refusal("The database was written by a newer wordparlor. Upgrade this one.") from error
