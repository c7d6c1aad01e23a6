import sqlite3
from contextlib import closing

from sqlalchemy import event, text

from bot.storage.sql.database import open_unmigrated


async def test_two_platforms_can_set_up_one_new_sqlite_file_at_once(tmp_path):
    """The other holds the write lock until this one's first try at WAL has failed."""
    path = tmp_path / "games.db"
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")

        class Watched(sqlite3.Connection):
            def __init__(self, *args, **options):
                super().__init__(*args, **options)
                self.set_trace_callback(lambda sql: sql.startswith("BEGIN") and other.rollback())

        async with open_unmigrated(f"sqlite:///{path}") as database:
            event.listen(database.sync_engine, "do_connect", lambda *args: args[-1].update(factory=Watched))
            async with database.connect() as connection:
                assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"
