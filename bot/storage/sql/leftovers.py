"""Clears deleted rows out of an SQLite file and its write-ahead log.

SQLite leaves a deleted row's bytes where they were. Even with `secure_delete`, which would tax every move,
copies stay in pages that the row has moved out of. Only rewriting the file removes them all.

So a transaction that deletes something private calls `mark`, which sets the file's `user_version`. The mark
commits with the deletion, and stays until some process has rewritten the file and emptied the log.
"""

import asyncio
import logging
import secrets
import sqlite3
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from sqlalchemy import Connection

from bot.support.clock import Clock, sleep
from games.common import Refusal

log = logging.getLogger(__name__)

CHECK_SECONDS = 2
_RETRY_SECONDS = 60
_REST = 100  # Moves wait while the file is rewritten, so the bot then rests for this many times as long.
_LOG_WAIT_MS = 20  # Moves also wait while SQLite waits for the log's readers, such as a backup.
_BOT_TRIES, _COMMAND_TRIES = 10, 200  # At emptying the log.
_BETWEEN_TRIES_SECONDS = 0.1
_CLEAR, _IN_LOG, _FIRST_MARK = 0, 1, 2  # With _IN_LOG, the file is rewritten but the log is not yet empty.
_ONE_AT_A_TIME = threading.Lock()  # Or each platform of a process would rewrite the file for one mark.


def mark(connection: Connection) -> None:
    """Call it after the transaction's first write. Each mark differs, so that `clear` notices a new one."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA user_version = {_FIRST_MARK + secrets.randbelow(2**30)}")


def clear(path: Path, tries: int = _BOT_TRIES) -> bool:
    """False if leftovers remain, as they do while another connection is reading the older rows."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    with closing(sqlite3.connect(address, uri=True, autocommit=True)) as database:
        if _mark_of(database) == _CLEAR:
            return True
        with _ONE_AT_A_TIME:
            if (found := _mark_of(database)) >= _FIRST_MARK:
                database.execute("VACUUM")
                _replace_mark(database, found, _IN_LOG)
            for _ in range(tries):
                if _empty_log(database):
                    _replace_mark(database, _IN_LOG, _CLEAR)
                    return True
                time.sleep(_BETWEEN_TRIES_SECONDS)
            return False


def clear_or_refuse(path: Path) -> None:
    """For a command, which must not end as if all were gone when it is not."""
    try:
        if clear(path, _COMMAND_TRIES):
            return
        reason = "another program is reading it"
    except (sqlite3.Error, OSError) as error:
        reason = str(error)
    raise Refusal(
        f"The rows are deleted, but their bytes are still in {path}: {reason}. "
        "The bot clears them as soon as it can, if it is running, or else at its next start."
    )


@asynccontextmanager
async def clearing(path: Path, clock: Clock) -> AsyncIterator[None]:
    """Clears the file before the block, soon after each mark, and after the block."""

    async def keep_clear() -> None:
        while True:
            await sleep(clock, CHECK_SECONDS)
            if (rest := await _try_to_clear(path)) > CHECK_SECONDS:
                await sleep(clock, rest)

    await _try_to_clear(path)
    watching = asyncio.create_task(keep_clear()) if clock.runs else None
    try:
        yield
    finally:
        if watching:
            watching.cancel()
        await _try_to_clear(path)


async def _try_to_clear(path: Path) -> float:
    """Gives the number of seconds to rest for."""
    began = time.monotonic()
    try:
        await asyncio.to_thread(clear, path)
    except (sqlite3.Error, OSError) as error:
        log.warning("Cannot check that erased data is gone from %s: %s. Trying later.", path, str(error))
        return _RETRY_SECONDS
    return _REST * (time.monotonic() - began)


def _mark_of(database: sqlite3.Connection) -> int:
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    return found


def _replace_mark(database: sqlite3.Connection, old: int, new: int) -> None:
    database.execute("BEGIN IMMEDIATE")
    if _mark_of(database) == old:
        database.execute(f"PRAGMA user_version = {new}")
    database.execute("COMMIT")


def _empty_log(database: sqlite3.Connection) -> bool:
    database.execute("PRAGMA wal_checkpoint(PASSIVE)")  # This does most of the work, and holds up nobody.
    [usual] = database.execute("PRAGMA busy_timeout").fetchone()
    database.execute(f"PRAGMA busy_timeout = {_LOG_WAIT_MS}")
    busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    database.execute(f"PRAGMA busy_timeout = {usual}")
    return not busy
