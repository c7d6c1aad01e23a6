"""Connects to an SQLite file, and notices if the file is taken away."""

import os
import sqlite3
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.storage.sql.outage_reason import Unavailable
from bot.storage.sql.revisions import OWN_TABLE
from games.common import Refusal

OLDEST = (3, 35)  # The first with RETURNING.


def create_engine(path: Path) -> AsyncEngine:
    """Creates the file, for its owner alone, if it is not there."""
    check_version()
    path = path.absolute()
    if not path.exists():
        os.close(os.open(path, os.O_CREAT, 0o600))
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"isolation_level": "IMMEDIATE", "check_same_thread": False},
        hide_parameters=True,  # They hold players' lists, which must not reach a log.
    )
    event.listen(engine.sync_engine, "do_connect", partial(_note_file, str(path)))
    event.listen(engine.sync_engine, "connect", _configure)
    event.listen(engine.sync_engine, "commit", partial(_check_same_file, str(path)))
    return engine


def check_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST))
        raise Refusal(
            f"This Python has SQLite {found}, and wordparlor needs {needed} or later. "
            "Use a Python with a newer SQLite, or set DATABASE_URL to a PostgreSQL database."
        )


def _note_file(path: str, _dialect: object, entry: ConnectionPoolEntry, *_arguments: object) -> None:
    """Runs before each connection. If the file had gone, SQLite would make an empty one in its place."""
    entry.info["file"] = _stat(path)


def _check_same_file(path: str, connection: Connection) -> None:
    """SQLite goes on committing to a file that has been deleted, and all of that would be lost."""
    if not os.path.samestat(connection.info["file"], _stat(path)):
        raise Unavailable("its file has been replaced")


def _stat(path: str) -> os.stat_result:
    try:
        return os.stat(path)  # noqa: PTH116 - This runs at every commit, and Path.stat is slower.
    except FileNotFoundError:
        raise Unavailable("its file has been deleted or moved") from None
    except OSError as error:
        raise Unavailable.because_of(error) from error


def _configure(connection: DBAPIConnection, _entry: object) -> None:
    cursor = connection.cursor()
    cursor.execute("SELECT name FROM sqlite_master")
    names = {name for (name,) in cursor.fetchall()}
    if not names or OWN_TABLE in names:  # The mode is saved in the file, which may be another program's.
        try:
            cursor.execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError:
            # Another platform is setting up the same new file. The pragma does not wait for that; BEGIN does.
            cursor.execute("BEGIN IMMEDIATE")
            cursor.execute("ROLLBACK")
            cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.close()
