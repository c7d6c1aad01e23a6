import sqlite3
from contextlib import contextmanager

from sqlalchemy import event
from sqlalchemy.exc import OperationalError


@contextmanager
def full_disk(parlor):
    def full(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode, error.sqlite_errorname = sqlite3.SQLITE_FULL, "SQLITE_FULL"
        raise OperationalError("INSERT", None, error)

    event.listen(parlor.database.sync_engine, "begin", full)
    yield
    event.remove(parlor.database.sync_engine, "begin", full)
