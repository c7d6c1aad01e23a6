"""Tells a database that cannot work just now from a fault in the bot."""

import sqlite3

from sqlalchemy.exc import DBAPIError

_SQLITE_CODES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
)
# The connection, a read-only or timed-out transaction, the login, the database's name, a deadlock,
# the server's resources, its operator, and its disk.
_POSTGRES_STATES = ("08", "25006", "25P03", "28", "3D", "40", "53", "57", "58")


class Unavailable(Exception):
    """The database cannot be reached, or its file has gone. The message says which."""

    @classmethod
    def because_of(cls, error: OSError) -> Unavailable:
        if isinstance(error, ConnectionError) and "connection_lost" in str(error):  # asyncio's own jargon.
            return cls("the connection was lost")
        return cls(error.strerror or str(error) or "it did not answer in time")


def outage_reason(error: BaseException) -> str | None:
    """Why the database cannot work. None if the error is of another kind."""
    if isinstance(error, Unavailable):
        return str(error)
    if isinstance(error, DBAPIError) and error.orig:
        lost = "the connection was lost" if error.connection_invalidated else None
        return outage_reason(error.orig) or lost
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    state = getattr(error, "sqlstate", None) or ""
    if primary_code in _SQLITE_CODES or state.startswith(_POSTGRES_STATES):
        return str(error).partition("\n")[0]
    return None


def in_words(error: BaseException) -> str | None:
    """As `outage_reason`, for a caller that has touched only the database, so an OSError is about it too."""
    return outage_reason(Unavailable.because_of(error) if isinstance(error, OSError) else error)
