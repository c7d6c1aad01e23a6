"""`wordparlor erase`, and what any erasure leaves in the SQLite file."""

import asyncio
import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import func, select

from bot.features.installation import KEPT_AFTER_REMOVAL
from bot.storage import schema
from bot.storage.sql import leftovers
from bot.storage.sql.location import sqlite_file
from games.common import Refusal
from tests.rigs.storage import dump, mentioning

GAME = """
    ann: /wow start rounds:1 first:@ann
    Zebedee press: Join
    ann: /wow go
    ann dm: start
    Zebedee dm: statement sweetest
    wait 300
"""
APART = (
    "Zebedee: /wow duel opponent:@ann\n"
    + "Zebedee press: Start round\nZebedee dm: street !done\n" * 4
    + "ann press: Accept\n"
    + "ann press: Start round\nann dm: sweet !done\n" * 4
    + "wait 10\nZebedee: /wow daily\nZebedee: /woker weekly\nZebedee: /wrummy start\nZebedee dm: hello\n"
)
RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1" / "database.sqlite"


def on_disk(path):
    """The file and its log, in lower case."""
    return b"".join(each.read_bytes() for each in path.parent.glob(f"{path.name}*")).lower()


@pytest.fixture
def file(database_url):
    return sqlite_file(database_url) or pytest.skip("is about SQLite's file")


@pytest.fixture
def erase(cli, database_url):
    return lambda *arguments: cli(database_url, "erase", *arguments)


async def person_id(rig, name):
    return next(row.person for row in (await dump(rig.parlor))["standings"] if row.name == name)


async def test_a_person_is_gone_from_the_file_beside_a_running_bot(rig, erase, database_url):
    await rig.play(GAME + APART)
    person = await person_id(rig, "Zebedee")
    await erase("--person", person, "--yes")
    rows = await dump(rig.parlor)
    assert mentioning(rows, person) == mentioning(rows, "Zebedee") == []
    assert {row.name for row in rows["standings"]} == {"ann"}
    await rig.play("ann: /wow start rounds:1\nann: /wow go\nann dm: street\nwait 300")
    assert len((await dump(rig.parlor))["results"]) == len(rows["results"]) + 1
    if file := sqlite_file(database_url):
        assert [text for text in (person.lower(), "zebedee") if text.encode() in on_disk(file)] == []


async def test_a_server_is_gone_with_its_channels_and_its_running_game(rig, erase, database_url):
    await rig.play(GAME + APART + "ann: /wow start\nann: /wow go")
    rows = await dump(rig.parlor)
    server, channel = rows["results"][0].server, rows["attempts"][0].channel
    await erase("--server", server, "--yes")
    await rig.play("wait 200")
    rows = await dump(rig.parlor)
    assert [mentioning(rows, text) for text in (server, channel, "Zebedee")] == [[], [], []]
    if file := sqlite_file(database_url):
        assert [
            text for text in (server, channel, "sweetest") if text.lower().encode() in on_disk(file)
        ] == []


async def test_the_later_pages_of_a_long_reveal_go_too(table, erase):
    others = [f"player{number}" for number in range(6)]
    words = [word for word in table.parlor.services.lexicon.words() if word[0] + word[-1] == "st"]
    lists = [f"{name} dm: {' '.join(words[n::7][:90])}" for n, name in enumerate(["Zebedee", *others])]
    joins = [f"{name} press: Join" for name in others]
    await table.play(
        "\n".join(["Zebedee: /wow start rounds:1", *joins, "Zebedee: /wow go", *lists, "wait 300"])
    )
    assert "shelf" in mentioning(await dump(table.parlor), "Zebedee")
    await erase("--person", "zebedee", "--yes")
    assert mentioning(await dump(table.parlor), "Zebedee") == []


@pytest.mark.parametrize("typed", ["Zebedee", "@zebedee", " <@Zebedee> ", "terminal:@zebedee"])
async def test_an_id_is_taken_as_people_paste_it_with_no_bot_running(table, erase, typed, capsys):
    await table.play(GAME)
    await table.stop()
    await erase("--person", typed, "--yes")
    assert capsys.readouterr().out.startswith("Erased the person terminal:@zebedee from ")
    with pytest.raises(Refusal, match="Nothing is kept"):
        await erase("--person", typed, "--yes")


@pytest.mark.parametrize(
    ("arguments", "answer", "refusal"),
    [
        ([], "y", "either --person ID or --server ID"),
        (["--person", "ann", "--server", "server"], "y", "either --person ID or --server ID"),
        (["--person", "nn"], "y", "Nothing is kept"),
        (["--person", ""], "y", "Nothing is kept"),
        (["--person", "%"], "y", "Nothing is kept"),
        (["--server", "ann"], "y", "Nothing is kept"),
        (["--person", "ann"], "n\n", "Nothing was erased"),
        (["--person", "ann"], "", "Nothing was erased"),
    ],
)
async def test_a_mistake_erases_nothing(table, erase, monkeypatch, arguments, answer, refusal):
    await table.play(GAME)
    before = await dump(table.parlor)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    with pytest.raises(Refusal, match=refusal):
        await erase(*arguments)
    assert await dump(table.parlor) == before


async def test_a_running_game_is_ended_only_on_request(table, erase, monkeypatch):
    await table.play("ann: /wow start\nZebedee press: Join\nann: /wow go")
    with pytest.raises(Refusal, match="would end 1 running game"):
        await erase("--person", "Zebedee", "--yes")
    monkeypatch.setattr("sys.stdin", io.StringIO("Yes\n"))
    await erase("--person", "Zebedee", "--end-games")
    await table.play("wait 300\nann: /wow start")
    assert [row.person for row in (await dump(table.parlor))["seats"]] == ["terminal:@ann"]


async def test_a_missing_file_is_not_created(cli, tmp_path):
    with pytest.raises(Refusal, match="There is no database"):
        await cli(f"sqlite:///{tmp_path}/typo.db", "erase", "--person", "ann", "--yes")
    assert [*tmp_path.glob("typo*")] == []


async def test_a_deadline_holds_the_lock_from_its_first_read(table, file):
    async def another_program_can_write(_job):
        with closing(sqlite3.connect(file, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")

    with pytest.raises(sqlite3.OperationalError, match="locked"):
        await table.parlor.engine.run(another_program_can_write, about="a table")


async def test_forget_is_gone_from_the_file_once_the_bot_stops(table, file):
    await table.play(GAME + "Zebedee: /parlor forget\nZebedee press: Erase it all")
    await table.stop()
    assert b"zebedee" not in on_disk(file)
    assert b"sweetest" not in on_disk(file)


async def test_a_removal_is_gone_from_the_file_while_the_bot_runs(table, file):
    await table.play(GAME)
    await table.parlor.server_gone("terminal:server")
    await table.wait(KEPT_AFTER_REMOVAL + 1)
    assert b"zebedee" in on_disk(file)
    assert leftovers.clear(file)
    assert b"zebedee" not in on_disk(file)


async def test_a_running_bot_notices_a_mark(table, file, monkeypatch):
    await table.play(GAME)
    monkeypatch.setattr(leftovers, "sleep", lambda *_: asyncio.sleep(0))
    clear, loop, cleared = leftovers.clear, asyncio.get_running_loop(), asyncio.Queue()
    monkeypatch.setattr(
        leftovers, "clear", lambda path: loop.call_soon_threadsafe(cleared.put_nowait, clear(path))
    )
    async with leftovers.clearing(file, type("Running", (), {"runs": True})):
        await table.play("Zebedee: /parlor forget\nZebedee press: Erase it all")
        while not cleared.empty():
            cleared.get_nowait()
        await cleared.get()  # This check may have begun before the erasure.
        while not await cleared.get():
            pass
        assert b"zebedee" not in on_disk(file)


async def test_a_reader_puts_the_clearing_off_and_the_command_says_so(table, file, erase, monkeypatch):
    await table.play(GAME)
    monkeypatch.setattr(leftovers, "_COMMAND_TRIES", 1)
    with closing(sqlite3.connect(file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM results").fetchall()
        with pytest.raises(Refusal, match="another program is reading"):
            await erase("--person", "Zebedee", "--yes")
    await table.restart()
    assert b"zebedee" not in on_disk(file)


async def test_what_the_released_version_left_behind_goes_at_the_first_start(file, open_rig):
    shutil.copy(RELEASED, file)
    with closing(sqlite3.connect(file)) as released, released:
        released.execute("PRAGMA secure_delete = OFF")
        released.executemany("INSERT INTO seen VALUES (?, 0)", [(f"zebedee {n}",) for n in range(2000)])
        released.commit()
        released.execute("DELETE FROM seen WHERE key LIKE 'zebedee%'")
        [results] = released.execute("SELECT count(*) FROM results").fetchone()
    assert b"zebedee" in on_disk(file)
    table = await open_rig("terminal")
    assert b"zebedee" not in on_disk(file)
    count = select(func.count()).select_from(schema.results)
    assert await table.parlor.engine.run(lambda job: job.connection.scalar(count)) >= results > 0


async def test_a_replaced_database_leaves_nothing_behind(table, file, cli, database_url, tmp_path):
    await cli(database_url, "backup", tmp_path / "empty.backup")
    await table.play(GAME)
    await table.stop()
    await cli(database_url, "restore", "--replace", tmp_path / "empty.backup")
    assert b"zebedee" not in on_disk(file)
