import pkgutil
import stat
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from bot import storage
from bot.storage.schema import REVISION, metadata
from bot.storage.sql.database import open_database
from bot.storage.sql.lease import file_lease
from games.common import Refusal


async def test_the_migrations_make_the_schema_that_the_code_declares(database_url):
    for module in pkgutil.iter_modules(storage.__path__):
        import_module(f"bot.storage.{module.name}")
    async with open_database(database_url) as database, database.connect() as connection:
        changes = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
        only_on_postgres = ["outbox_address"] if database.dialect.name == "sqlite" else []
        assert [change[1].name for change in changes] == only_on_postgres
        assert await connection.scalar(text("SELECT version_num FROM alembic_version")) == REVISION


async def test_a_database_from_a_later_release_is_refused(database_url):
    async with open_database(database_url) as database, database.begin() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="written by a newer wordparlor"):
        await open_database(database_url).__aenter__()


async def test_an_sqlite_file_is_private_and_syncs_every_commit(tmp_path):
    async with open_database(f"sqlite:///{tmp_path}/a.db") as database, database.connect() as connection:
        assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"
        assert await connection.scalar(text("PRAGMA synchronous")) == 2
    assert stat.S_IMODE((tmp_path / "a.db").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("sqlite:///{folder}/missing/a.db", "No such file or directory. Check that its folder exists"),
        ("sqlite:///{folder}/notes.txt", "file is not a database"),
        ("mysql://user:hunter2@host/db", "must name an SQLite file"),
        ("wordparlor.db", "must name an SQLite file"),
        ("postgres://user:hunter2@/db?host={folder}", "Cannot use the PostgreSQL database"),
        ("postgres://user:hunter2/x@/db?host={folder}", "DATABASE_URL cannot be read"),
        ("postgres://user:hunter2@/db?host={folder}&sslmode=maybe", "PostgreSQL"),
    ],
)
async def test_a_database_that_cannot_be_used_gets_one_line_with_no_password(tmp_path, url, reason):
    (tmp_path / "notes.txt").write_text("These are not the tables of a database.\n" * 10)
    with pytest.raises(Refusal, match=reason) as refusal:
        await open_database(url.format(folder=tmp_path)).__aenter__()
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_second_process_for_one_platform_on_one_file_is_refused(tmp_path):
    path = tmp_path / "a.db"
    with (
        file_lease(path, "discord"),
        file_lease(path, "slack"),
        pytest.raises(Refusal, match="already serving discord"),
    ):
        file_lease(path, "discord").__enter__()
    with file_lease(path, "discord"):
        pass
