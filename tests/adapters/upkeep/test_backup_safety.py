"""Backups that are encrypted, and those that the bot takes by itself."""

import asyncio
import os
import re

import pytest

from adapters.upkeep import archive, backups, encryption
from bot.storage.backup.snapshot import Batch
from bot.support.clock import ManualClock
from games.common import Refusal
from tests.rigs.base import START

PASSPHRASE = "correct café battery"
DAY = 24 * 3600
GAME = "ann: /wow start rounds:1\nann: /wow go\nann dm: statement\nwait 300"


@pytest.fixture(autouse=True)
def _cheap_keys(monkeypatch):
    monkeypatch.setattr(encryption, "_COST", 2)


@pytest.fixture
def file(tmp_path):
    """An encrypted backup of several chunks."""
    with archive.writing(path := tmp_path / "a.backup", replace=False, passphrase=PASSPHRASE) as add:
        add("0006")
        add(Batch("shelf", ["data"], [(os.urandom(150_000),)]))
    return path


def read(path, passphrase=PASSPHRASE):
    with archive.reading(path, lambda: passphrase) as saved:
        return [*saved.batches]


async def test_an_encrypted_backup_restores_only_with_its_passphrase(
    table, cli, database_url, tmp_path, monkeypatch, capsys
):
    await table.play(GAME)
    file, new = tmp_path / "games.backup", f"sqlite:///{tmp_path}/new.db"
    with pytest.raises(Refusal, match="To encrypt a backup, set"):
        await cli(database_url, "backup", file, "--encrypt")
    with monkeypatch.context() as patch:
        patch.setenv("WORDPARLOR_BACKUP_PASSPHRASE", PASSPHRASE)
        await cli(database_url, "backup", file)
    with pytest.raises(Refusal, match="is encrypted"):
        await cli(new, "restore", file)
    monkeypatch.setenv("WORDPARLOR_BACKUP_PASSPHRASE", PASSPHRASE.upper())
    with pytest.raises(Refusal, match="not the passphrase"):
        await cli(new, "restore", file)
    assert not (tmp_path / "new.db").exists()
    monkeypatch.setenv("WORDPARLOR_BACKUP_PASSPHRASE", PASSPHRASE.replace("é", "e\N{COMBINING ACUTE ACCENT}"))
    await cli(new, "restore", file)
    await cli(new, "export")
    assert "terminal:@ann" in capsys.readouterr().out


def test_no_row_shows_in_the_file(file):
    [(row,)] = read(file)[0].rows  # Random, so gzip would have stored it as it is.
    assert row[1000:1016] not in file.read_bytes()


@pytest.mark.parametrize("length", [30, 60, 74, 100, 16_530, -16, -1])
def test_a_short_file_is_named(file, length):
    file.write_bytes(file.read_bytes()[:length])
    with pytest.raises(Refusal, match="is cut short"):
        read(file)


@pytest.mark.parametrize("at", [30, 50, 62, 69, 72, 80, 120, 90_000, -1, None])
def test_a_changed_or_added_byte_is_named(file, at):
    data = bytearray(file.read_bytes())
    if at is None:
        data.append(0)
    else:
        data[at] ^= 1
    file.write_bytes(data)
    with pytest.raises(Refusal, match="has been changed"):
        read(file)


@pytest.mark.parametrize("setting", ["passphrase = 'short'", "keep = 0", "every_hours = -1"])
async def test_a_setting_that_cannot_work_is_refused(cli, database_url, tmp_path, setting):
    (tmp_path / "empty.toml").write_text(f"[backup]\n{setting}")
    with pytest.raises(Refusal, match=setting.split()[0]):
        await cli(database_url, "doctor")


@pytest.fixture
def schedule(table, settings, tmp_path):
    settings.backup.folder, settings.backup.keep = str(tmp_path / "kept" / "here"), 2
    return backups.Schedule(settings)


@pytest.fixture
def _in_a_thread(monkeypatch):
    monkeypatch.setattr(backups, "_in_another_process", asyncio.to_thread)


def days(schedule):
    return sorted((at - START) / DAY for at in schedule.made().values())


async def test_the_schedule_backs_up_from_another_process(schedule, table, caplog):
    await table.play(GAME)
    caplog.set_level("INFO")
    logged, clock = asyncio.Event(), ManualClock(START)
    caplog.handler.addFilter(lambda record: logged.set() or True)
    running = asyncio.create_task(schedule.run(clock))
    await clock.advance(backups.CHECK_SECONDS, lambda: asyncio.sleep(0))
    await logged.wait()
    running.cancel()
    [file] = schedule.made()
    assert "results" in [batch.table for batch in read(file)]
    assert file.stat().st_mode & 0o077 == file.parent.stat().st_mode & 0o077 == 0


@pytest.mark.usefixtures("_in_a_thread")
async def test_it_keeps_the_newest_and_touches_no_other_file(schedule, settings):
    settings.backup.passphrase = PASSPHRASE
    await schedule.take_if_due(START)
    (own := schedule.folder / "wordparlor-by-hand.backup").touch()
    (schedule.folder / ".wordparlor-20260101T000000Z.backup.killed.part").touch()
    for day in (0.5, 1, 1.9, 2):
        assert await schedule.take_if_due(START + day * DAY)
    assert days(schedule) == [1, 2]
    assert {*schedule.folder.iterdir()} == {own, *schedule.made()}
    with pytest.raises(Refusal, match="not the passphrase"):
        read(max(schedule.made()), "")


@pytest.mark.usefixtures("_in_a_thread")
async def test_a_clock_that_was_ahead_stops_no_backup(schedule):
    for day in (365, 366, 0, 1):
        await schedule.take_if_due(START + day * DAY)
    assert days(schedule) == [0, 1]


@pytest.mark.usefixtures("_in_a_thread")
async def test_a_failure_is_logged_and_costs_no_older_backup(schedule, settings, tmp_path, caplog):
    settings.backup.keep = 1
    await schedule.take_if_due(START)
    settings.database.url = f"sqlite:///{tmp_path}/gone.db"
    assert not await schedule.take_if_due(START + DAY)
    assert days(schedule) == [0]
    assert re.search("backup failed.*There is no database", caplog.text)


async def test_the_doctor_checks_the_folder(cli, database_url, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("WORDPARLOR_BACKUP_FOLDER", str(tmp_path / "new"))
    assert await cli(database_url, "doctor") == 0
    assert not (tmp_path / "new").exists()
    monkeypatch.setenv("WORDPARLOR_BACKUP_FOLDER", str(tmp_path / "empty.toml" / "new"))
    assert await cli(database_url, "doctor") == 1
    assert "problem Backups: This user cannot write" in capsys.readouterr().out
