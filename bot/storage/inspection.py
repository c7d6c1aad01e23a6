"""Looks at a database of any version, and leaves it as it is."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import create_engine, inspect
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import explained, open_unmigrated, upgrade


@asynccontextmanager
async def looking_at(url: str) -> AsyncIterator[AsyncConnection]:
    async with open_unmigrated(url) as database:
        with explained(url):
            async with database.connect() as connection:
                yield connection


def table_names(revision: str) -> list[str]:
    """Our tables at that revision, or a `Refusal` if it is newer than this program."""
    scratch = create_engine("sqlite://")
    try:
        with scratch.begin() as connection:
            upgrade(connection, revision)
            return inspect(connection).get_table_names()
    finally:
        scratch.dispose()
