"""Databases and URLs as operators really have them. Each works, or gets the same one line everywhere."""

import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from sqlalchemy import insert, inspect, text

from bot.storage import schema
from bot.storage.sql.database import open_database, open_unmigrated
from bot.storage.sql.outage_reason import Unavailable
from bot.storage.sql.postgres import connect_arguments
from bot.storage.sql.revisions import upgrade
from games.common import Refusal

FOREIGN_RESULTS = "CREATE TABLE results AS SELECT 5 AS five"


def foreign_version(number):
    return f"CREATE TABLE alembic_version AS SELECT '{number}' AS version_num"


async def run_sql(url, *statements):
    async with open_unmigrated(url) as database, database.begin() as connection:
        for statement in statements:
            await connection.execute(text(statement))


async def everything(url):
    async with open_unmigrated(url) as database, database.connect() as connection:
        names = await connection.run_sync(lambda each: inspect(each).get_table_names())
        return {name: (await connection.execute(text(f"SELECT * FROM {name}"))).all() for name in names}


@pytest.fixture
async def saved(cli, tmp_path):
    url = f"sqlite:///{tmp_path}/source.db"
    async with open_database(url) as database, database.begin() as connection:
        await connection.execute(insert(schema.seats).values(person="ann", table_id="t"))
    await cli(url, "backup", tmp_path / "saved")
    return tmp_path / "saved"


@pytest.fixture
def refused(cli, saved, capsys):
    """Checks that starting, restoring and the doctor all give that line."""

    async def refused(url, line):
        with pytest.raises(Refusal, match=rf"\A.*{line}.*\Z") as refusal:
            await open_database(url).__aenter__()
        with pytest.raises(Refusal, match=line):
            await cli(url, "restore", saved, "--replace")
        assert await cli(url, "doctor") == 1
        assert f"problem Database: {refusal.value}\n" in capsys.readouterr().out

    return refused


@pytest.mark.parametrize(
    ("statements", "table"),
    [
        ([FOREIGN_RESULTS], "results"),
        ([foreign_version("ae1027a6acf")], "alembic_version"),
        ([foreign_version("0001"), FOREIGN_RESULTS], "alembic_version"),
        ([foreign_version(schema.REVISION), FOREIGN_RESULTS], "alembic_version"),
        (["CREATE TABLE alembic_version (version_num text)"], "alembic_version"),
    ],
)
async def test_another_programs_tables_are_never_touched(
    database_url, refused, cli, tmp_path, statements, table
):
    await run_sql(database_url, *statements)
    before = await everything(database_url)
    await refused(database_url, f"The table {table} in this .* is another program's")
    with pytest.raises(Refusal, match=r"another program's|never used"):
        await cli(database_url, "backup", tmp_path / "theirs")
    assert await everything(database_url) == before


async def test_an_upgrade_stops_at_a_table_that_is_not_ours(database_url, refused):
    async with open_unmigrated(database_url) as database, database.begin() as connection:
        await connection.run_sync(upgrade, "0005")
    await run_sql(database_url, "CREATE TABLE profiles AS SELECT 5 AS five")
    await refused(database_url, "The table profiles in this")
    assert (await everything(database_url))["profiles"] == [(5,)]


async def test_another_programs_sqlite_file_keeps_every_byte(tmp_path, refused):
    with closing(sqlite3.connect(path := tmp_path / "theirs.db")) as theirs:
        theirs.execute(FOREIGN_RESULTS)
    before = path.read_bytes()
    await refused(f"sqlite:///{path}", "another program's")
    assert path.read_bytes() == before


async def test_a_schema_of_its_own_works_beside_those_tables(postgres_url, cli, saved):
    await run_sql(postgres_url, foreign_version("0001"), FOREIGN_RESULTS, "CREATE SCHEMA parlor")
    before, own = await everything(postgres_url), f"{postgres_url}?search_path=parlor"
    try:
        async with open_database(own):
            pass
        for command in (["restore", saved], ["backup", saved, "--replace"], ["restore", saved, "--replace"]):
            await cli(own, *command)
        assert await cli(own, "doctor") == 0
        assert (await everything(own))["seats"] == [("ann", "t")]
        assert await everything(postgres_url) == before
    finally:
        await run_sql(postgres_url, "DROP SCHEMA parlor CASCADE")


async def test_a_database_that_has_lost_a_table_is_named_and_can_be_replaced(
    database_url, cli, saved, capsys
):
    await cli(database_url, "restore", saved)
    await run_sql(database_url, "DROP TABLE outbox")
    assert await cli(database_url, "doctor") == 1
    assert "The table outbox is missing" in capsys.readouterr().out
    await cli(database_url, "restore", saved, "--replace")
    assert await cli(database_url, "doctor") == 0


async def test_an_old_sqlite_is_named_before_any_file_is_made(tmp_path, refused, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    await refused(f"sqlite:///{tmp_path}/new.db", r"SQLite 3\.34\.1, and wordparlor needs 3\.35")
    assert not (tmp_path / "new.db").exists()


@pytest.mark.parametrize("replaced", [False, True])
async def test_nothing_is_committed_once_the_sqlite_file_has_gone(tmp_path, replaced):
    path = tmp_path / "games.db"
    async with open_database(f"sqlite:///{path}") as database, database.connect() as connection:
        path.rename(tmp_path / "moved.db")
        if replaced:
            path.touch()
        await connection.execute(text("SELECT 1"))
        with pytest.raises(Unavailable, match="replaced" if replaced else "deleted or moved"):
            await connection.commit()
        await connection.invalidate()
        if not replaced:
            with pytest.raises(Unavailable):
                await database.connect()
            assert not path.exists()


@pytest.mark.parametrize(
    "options",
    [
        "channel_binding=prefer",
        "connect_timeout=10",
        "keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5",
        "gssencmode=disable&application_name=word%20parlor&options=-c%20work_mem%3D8MB",
    ],
)
async def test_options_that_psql_takes_work(postgres_url, cli, options):
    async with open_database(f"{postgres_url}?{options}") as database, database.connect() as connection:
        assert await connection.scalar(text("SELECT count(*) FROM seats")) == 0
    assert await cli(f"{postgres_url}?{options}", "doctor") == 0


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ("pgbouncer=true", 'does not take an option in DATABASE_URL: .*"pgbouncer"'),
        ("sslmode=require&channel_binding=require", "For channel_binding=require"),
        ("gssencmode=require", "GSSAPI"),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_named(postgres_url, refused, options, line):
    await refused(f"{postgres_url}?{options}", line)


def test_channel_binding_is_replaced_by_a_checked_certificate():
    arguments = connect_arguments("postgres://db/games?sslmode=require&channel_binding=require")
    assert arguments["ssl"].check_hostname
    assert "channel_binding" not in arguments["dsn"]
    assert connect_arguments("postgres://db/games?connect_timeout=12")["timeout"] == 12


@contextmanager
def pooler(url, settings):
    program = shutil.which("pgbouncer", path=f"{os.defpath}:/usr/sbin") or pytest.skip("needs pgbouncer")
    server = urlsplit(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (config := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n* = host={server.hostname} port={server.port} user={server.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\n{settings}"
        )
        user = "nobody" if os.getuid() == 0 else None  # It will not run as root.
        with subprocess.Popen([program, config], user=user, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in line for line in process.stderr)
                yield f"postgres://{server.username}@127.0.0.1:{port}{server.path}"
            finally:
                process.kill()


@pytest.mark.parametrize("more", ["", "server_round_robin = 1"])
async def test_a_pooler_in_transaction_mode_is_named(postgres_url, refused, more):
    with pooler(postgres_url, f"pool_mode = transaction\n{more}") as url:
        await refused(url, "pooler in transaction mode")


async def test_a_pooler_in_session_mode_works(postgres_url, cli, saved):
    with pooler(postgres_url, "pool_mode = session") as url:
        await cli(url, "restore", saved)
        assert await cli(url, "doctor") == 0
        assert (await everything(url))["seats"] == [("ann", "t")]
