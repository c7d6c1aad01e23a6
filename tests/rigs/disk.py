import sqlite3
from contextlib import contextmanager

from sqlalchemy import event
from sqlalchemy.exc import OperationalError


def disk_is_full():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode, error.sqlite_errorname = sqlite3.SQLITE_FULL, "SQLITE_FULL"
    return OperationalError("INSERT", None, error)


@contextmanager
def full_disk(parlor):
    def fail(*_):
        raise disk_is_full()

    event.listen(parlor.database.sync_engine, "begin", fail)
    yield
    event.remove(parlor.database.sync_engine, "begin", fail)
