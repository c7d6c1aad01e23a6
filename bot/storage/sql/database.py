"""Opens the database, SQLite or PostgreSQL, and says in one line why if it cannot be used."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.sql import sqlite
from bot.storage.sql.location import sqlite_file
from bot.storage.sql.outage_reason import in_words
from bot.storage.sql.revisions import migrate
from games.common import Refusal


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[AsyncEngine]:
    """Opens the database, and brings its schema up to date."""
    async with open_unmigrated(url) as engine:
        with explained(url):
            async with engine.begin() as connection:
                await connection.run_sync(migrate)
        yield engine


@asynccontextmanager
async def looking_at(url: str) -> AsyncIterator[AsyncConnection]:
    """A connection to a database of any revision, for reading."""
    async with open_unmigrated(url) as engine:
        with explained(url):
            async with engine.connect() as connection:
                yield connection


@asynccontextmanager
async def open_unmigrated(url: str) -> AsyncIterator[AsyncEngine]:
    with explained(url):
        if path := sqlite_file(url):
            engine = sqlite.create_engine(path)
        else:
            from bot.storage.sql import postgres  # asyncpg is slow to import.

            engine = await postgres.create_engine(url)
    try:
        yield engine
    finally:
        await engine.dispose()


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Turns a database that cannot be used into one line that says what to check."""
    try:
        yield
    except Exception as error:
        reason = in_words(error) or _drivers_words(error)
        if reason is None and isinstance(error, ValueError):  # Its message may quote the password.
            raise Refusal(
                "DATABASE_URL cannot be read. Check its port and options, and write any / ? # or @ "
                "in its password as %2F %3F %23 or %40."
            ) from None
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


def _drivers_words(error: Exception) -> str | None:
    """The first line of an error from a driver. The later lines may quote a row."""
    if isinstance(error, DBAPIError):
        return str(error.orig).partition("\n")[0]
    return str(error).partition("\n")[0] if type(error).__module__.startswith("asyncpg") else None
