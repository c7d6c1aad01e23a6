import asyncio
import errno
import gzip
import tracemalloc
from itertools import product
from threading import Thread

import pytest
from sqlalchemy import insert, select, text

from adapters.upkeep import archive
from bot.storage import schema
from bot.storage.backup.snapshot import Batch, snapshot
from bot.storage.erasure import every_table
from bot.storage.people.reminders import reminder_choices
from bot.storage.sql.database import open_database, open_unmigrated
from bot.storage.sql.revisions import revision_of, table_names, upgrade
from games.common import Refusal

every_table()  # Declares them all in `schema.metadata`.

KINDS = ("sqlite", "postgres")
MID_ROUND = """
    ann: /wow start rounds:1 first:@ann
    bob press: Join
    ann: /wow go
    ann dm: start statement
"""


@pytest.fixture
def url_of(request, tmp_path):
    return lambda kind, name="a": (
        request.getfixturevalue("postgres_url") if kind == "postgres" else f"sqlite:///{tmp_path}/{name}.db"
    )


@pytest.fixture
def file(tmp_path):
    (tmp_path / "kept").mkdir()
    return tmp_path / "kept" / "games.backup"


async def execute(url, statement, rows=None):
    async with open_database(url) as database, database.begin() as connection:
        result = await connection.execute(statement, rows)
        return result.all() if result.returns_rows else None


async def fill(url):
    """Two rows in every table. A column of a type that is not listed here may need work in the backup."""
    samples = {
        str: ("café 🃏\n'", ""),
        int: (7, 2**31 - 1),
        float: (4102444800.123456, float("inf")),  # Far off, since a restore drops what is overdue.
        bool: (True, False),
        bytes: (b"\x00\xff", b""),
    }
    async with open_database(url) as database, database.begin() as connection:
        for table, row in product(schema.metadata.sorted_tables, (0, 1)):
            values = {
                c.name: None if row and c.nullable else samples[c.type.python_type][row] for c in table.c
            }
            await connection.execute(insert(table), values)


async def contents(url):
    async with open_database(url) as database, database.connect() as connection:
        return {t.name: {*await connection.execute(select(t))} for t in schema.metadata.sorted_tables}


def test_the_migrations_make_exactly_the_declared_tables():
    assert {*table_names(schema.REVISION)} == {*schema.metadata.tables, "alembic_version"}


@pytest.mark.parametrize(("source", "target"), [*product(KINDS, KINDS)])
async def test_every_row_of_every_table_crosses_unchanged(url_of, cli, file, source, target, capsys):
    source, target = url_of(source), url_of(target, "b")
    await fill(source)
    before = await contents(source)
    await cli(source, "backup", file)
    await execute(source, schema.tables.delete())
    await execute(source, reminder_choices.delete())  # A restore honours those of the replaced database.
    await cli(target, "restore", file, "--replace")
    assert await contents(target) == before
    assert {len(rows) for rows in before.values()} == {2}
    assert f"Restored {2 * len(before)} rows to " in capsys.readouterr().out
    assert (file.stat().st_mode & 0o777, [*file.parent.iterdir()]) == (0o600, [file])


@pytest.mark.parametrize(("source", "target"), [("sqlite", "sqlite"), KINDS, KINDS[::-1]])
async def test_a_game_in_mid_round_goes_on_after_a_move(
    settings, open_rig, url_of, cli, file, source, target
):
    settings.database.url, target = url_of(source), url_of(target, "b")
    table = await open_rig("terminal")
    await table.play(MID_ROUND)
    await cli(settings.database.url, "backup", file)
    await table.stop()
    await cli(target, "restore", file)
    settings.database.url = target
    await table.start()
    log = await table.play("bob dm: sport\nwait 62\nwait 12")
    assert "ann +3 (total 3): statement (2), start" in log.channel
    assert "bob +1 (total 1): sport" in log.channel
    assert "ann wins" in log.channel


@pytest.mark.parametrize("kind", KINDS)
async def test_a_backup_is_of_one_moment_and_holds_up_no_write(url_of, kind):
    url, taken = url_of(kind), []
    await fill(url)

    def take(item):
        if not taken:
            writer = Thread(target=asyncio.run, args=[execute(url, schema.tables.delete())])
            writer.start()
            writer.join()
        taken.append(item)

    await snapshot(url, take)
    assert [len(batch.rows) for batch in taken[1:] if batch.table == "tables"] == [2]
    assert await execute(url, select(schema.tables)) == []


@pytest.mark.parametrize("kind", KINDS)
async def test_new_posts_queue_behind_restored_ones(url_of, cli, file, kind):
    source, target = url_of("sqlite"), url_of(kind, "b")
    post = insert(schema.outbox).values(platform="slack", address="c", data=b"")
    await execute(source, post.values(position=41, nonce="old"))
    await cli(source, "backup", file)
    await cli(target, "restore", file)
    assert await execute(target, post.values(nonce="new").returning(schema.outbox.c.position)) == [(42,)]


@pytest.mark.parametrize("kind", KINDS)
async def test_an_older_database_is_left_as_it_is_and_its_backup_is_migrated(url_of, cli, file, kind):
    source, target = url_of("sqlite"), url_of(kind, "b")
    async with open_unmigrated(source) as database, database.begin() as connection:
        await connection.run_sync(upgrade, "0001")
        await connection.execute(insert(schema.seats).values(person="ann", table_id="t"))
    await cli(source, "backup", file)
    await cli(target, "restore", file)
    for url, revision in ((source, "0001"), (target, schema.REVISION)):
        async with open_unmigrated(url) as database, database.connect() as connection:
            assert await connection.run_sync(revision_of) == revision
    assert await execute(target, select(schema.seats)) == [("ann", "t")]


async def test_a_newer_or_damaged_backup_is_refused_before_the_database_is_touched(
    url_of, cli, file, tmp_path
):
    await fill(url_of("sqlite"))
    await cli(url_of("sqlite"), "backup", file)
    sound = file.read_bytes()
    with archive.writing(file, replace=True) as add:
        add("9999")
    for data, line in [
        (file.read_bytes(), "made by a newer wordparlor"),
        (sound.replace(b"backup 1", b"backup 2", 1), "made by a newer wordparlor"),
        (b"", "is not a backup"),
        ((tmp_path / "a.db").read_bytes(), "is not a backup"),
        *((sound[:cut], "damaged or cut short") for cut in (20, 25, 200, -8, -1)),
        *((sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :], "damaged") for at in (40, 300, -6)),
    ]:
        file.write_bytes(data)
        with pytest.raises(Refusal, match=line):
            await cli(url_of("sqlite", "b"), "restore", file)
    assert not [*tmp_path.glob("b.db*")]


@pytest.mark.parametrize("kind", KINDS)
async def test_data_is_replaced_only_when_asked_and_only_as_a_whole(url_of, cli, file, kind):
    url = url_of(kind)
    await fill(url)
    before = await contents(url)
    await execute(url, text("CREATE TABLE another_programs AS SELECT 5 AS five"))
    with archive.writing(file, replace=False) as add:
        add(schema.REVISION)
        add(Batch("seats", ["person", "table_id"], [("ann", "t"), ("ann", "twice")]))
    with pytest.raises(Refusal, match=r"holds data already.*--replace"):
        await cli(url, "restore", file)
    with pytest.raises(Refusal, match="edited or damaged"):
        await cli(url, "restore", file, "--replace")
    assert await contents(url) == before
    await cli(url, "backup", file, "--replace")
    await cli(url, "restore", file, "--replace")
    assert await execute(url, text("SELECT five FROM another_programs")) == [(5,)]


@pytest.mark.parametrize("platform", ["terminal", "discord", "slack"])
async def test_a_database_that_is_being_served_is_not_restored_into(settings, open_rig, cli, file, platform):
    rig = await open_rig(platform)
    await cli(settings.database.url, "backup", file)
    await rig.play(MID_ROUND)
    with pytest.raises(Refusal, match=rf"already serving {platform} .* Stop it first"):
        await cli(settings.database.url, "restore", file, "--replace")
    assert "ann +3 (total 3)" in (await rig.play("wait 62")).channel


async def test_a_bot_that_has_only_been_started_leaves_nothing_to_replace(table, cli, file, capsys):
    await table.stop()
    await cli(table.settings.database.url, "backup", file)
    await cli(table.settings.database.url, "restore", file)
    assert "Restored" in capsys.readouterr().out


async def test_no_file_is_written_over_unasked_and_never_one_that_is_no_backup(url_of, cli, file, tmp_path):
    url = url_of("sqlite")
    with pytest.raises(Refusal, match="There is no database at"):
        await cli(url, "backup", file)
    await fill(url)
    await cli(url, "backup", file)
    for arguments, line in [
        ([file], "exists. Choose another name, or add --replace"),
        ([tmp_path / "a.db", "--replace"], "exists, and is not a backup"),
        ([tmp_path, "--replace"], "is a folder"),
        ([tmp_path / "missing" / "x"], "Cannot write .*: No such file or directory"),
    ]:
        with pytest.raises(Refusal, match=line):
            await cli(url, "backup", *arguments)
    assert [*file.parent.iterdir()] == [file]


async def test_a_full_disk_leaves_the_earlier_backup_and_no_draft(url_of, cli, file, monkeypatch):
    await fill(url_of("sqlite"))
    await cli(url_of("sqlite"), "backup", file)
    earlier = file.read_bytes()

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(gzip.GzipFile, "write", full)
    with pytest.raises(Refusal, match=r"Cannot write .*games.backup: No space left on device"):
        await cli(url_of("sqlite"), "backup", file, "--replace")
    assert (file.read_bytes(), [*file.parent.iterdir()]) == (earlier, [file])


@pytest.mark.parametrize("kind", KINDS)
async def test_memory_does_not_grow_with_the_database(url_of, cli, file, kind):
    url, page = url_of(kind), bytes(4000)
    await execute(
        url, insert(schema.stored_pages), [{"key": str(n), "at": 0, "data": page} for n in range(6000)]
    )
    tracemalloc.start()
    try:
        await cli(url, "backup", file)
        await cli(url, "restore", file, "--replace")
        assert tracemalloc.get_traced_memory()[1] < 18_000_000  # The rows take 24 million.
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "frames",
    [
        ["head"],
        [schema.REVISION, Batch("no_such_table", ["x"], [(1,)])],
        [schema.REVISION, Batch("alembic_version", ["version_num"], [("0001",)])],
        [schema.REVISION, Batch("seats", ["person", "chair"], [("ann", "t")])],
        [schema.REVISION, Batch("seats", ["person", "table_id"], [("ann",)])],
        [schema.REVISION, Batch("seats", ["person", "table_id"], [("ann", None)])],
        [schema.REVISION, Batch("seen", ["key", "at"], [("k", "Tuesday")])],
        [schema.REVISION, "a second revision"],
    ],
)
async def test_an_edited_backup_is_named_and_changes_nothing(database_url, cli, file, frames):
    await fill(database_url)
    before = await contents(database_url)
    with archive.writing(file, replace=False) as add:
        for frame in frames:
            add(frame)
    with pytest.raises(Refusal, match=r"\A.*damaged.*\Z"):
        await cli(database_url, "restore", file, "--replace")
    assert await contents(database_url) == before
