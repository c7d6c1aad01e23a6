"""Takes a backup, on request or on a schedule, and restores one."""

import asyncio
import logging
import multiprocessing
import os
import re
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace as changed
from datetime import UTC, datetime
from pathlib import Path

from adapters.findings import Findings, Severity
from adapters.platform_list import PLATFORM_NAMES
from adapters.settings import Settings
from adapters.slack.settings import SlackSettings
from adapters.slack.token_keys import TokenKeys, is_plain
from adapters.upkeep.archive import reading, remove_drafts, writing
from bot.storage.backup.restore import restore
from bot.storage.backup.snapshot import Batch, snapshot
from bot.storage.slack import installations
from bot.storage.sql.location import at_home, sqlite_file
from bot.support.clock import Clock, sleep
from games.common import Refusal

log = logging.getLogger(__name__)

CHECK_SECONDS = 60
RETRY_SECONDS = 900
_STAMP = "%Y%m%dT%H%M%SZ"


async def save(settings: Settings, path: Path, passphrase: str, *, replace: bool = False) -> int:
    """Writes a backup file, and returns the number of rows."""
    keys = TokenKeys(settings.section(SlackSettings))
    with writing(path, replace=replace, passphrase=passphrase) as add:
        return await snapshot(
            settings.database.url, lambda item: add(item if isinstance(item, str) else _guarded(item, keys))
        )


async def load(
    settings: Settings, path: Path, passphrase: Callable[[], str], clock: Clock, *, replace: bool
) -> int:
    """Restores a backup file, and counts its rows. `passphrase` is called only if it is encrypted."""
    keys = TokenKeys(settings.section(SlackSettings))
    with reading(path, passphrase) as saved:
        guarded = changed(saved, batches=(_guarded(batch, keys) for batch in saved.batches))
        return await restore(settings.database.url, guarded, PLATFORM_NAMES, clock, replace=replace)


def _guarded(batch: Batch, keys: TokenKeys) -> Batch:
    """Encrypts any Slack token that an older release stored as it was."""
    if batch.table != installations.name:
        return batch

    def guard(value: object) -> object:
        if not (isinstance(value, str) and is_plain(value)):
            return value
        if keys:
            return keys.encrypt(value)
        log.warning("A Slack token from an older release stays as it is, since SLACK_CLIENT_SECRET is unset.")
        return value

    at = batch.columns.index("token") if "token" in batch.columns else None
    rows = [tuple(guard(value) if n == at else value for n, value in enumerate(row)) for row in batch.rows]
    return Batch(batch.table, batch.columns, rows)


class Schedule:
    """Backs up to the folder under [backup]. The files' names say when, and are all that it remembers."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.folder = at_home(settings.backup.folder).absolute()
        database = sqlite_file(settings.database.url)
        self._prefix = f"{database.stem if database else 'wordparlor'}-"

    def made(self) -> dict[Path, float]:
        """Each backup that the schedule has made, and when."""
        found = {}
        for file in self.folder.glob("*.backup"):
            if match := re.fullmatch(rf"{re.escape(self._prefix)}(\d{{8}}T\d{{6}}Z)", file.stem):
                with suppress(ValueError):
                    found[file] = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC).timestamp()
        return found

    def due(self, now: float) -> float:
        """A backup that a wrong clock has dated in the future puts off no other."""
        latest = max((at for at in self.made().values() if at <= now), default=0)
        return latest + self._settings.backup.every_hours * 3600

    async def run(self, clock: Clock) -> None:
        """Takes each backup as it falls due, until it is cancelled."""
        while True:
            await sleep(clock, CHECK_SECONDS)
            if not await self.take_if_due(clock.now()):
                await sleep(clock, RETRY_SECONDS)

    async def take_if_due(self, now: float) -> bool:
        """False, with the reason logged, if it failed. Older backups go only once a new one is whole."""
        path = self.folder / f"{self._prefix}{datetime.fromtimestamp(now, UTC):{_STAMP}}.backup"
        try:
            if now >= await asyncio.to_thread(self.due, now):
                rows = await _in_another_process(self._take, path, now)
                log.info("Saved %d rows to %s.", rows, path)
        except (Refusal, OSError, BrokenExecutor) as problem:
            log.error("The scheduled backup failed, and will be tried again. %s", str(problem))
            return False
        return True

    def _take(self, path: Path, now: float) -> int:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        remove_drafts(self.folder, self._prefix)
        rows = asyncio.run(save(self._settings, path, self._settings.backup.passphrase))
        made = self.made()
        newest_first = sorted(made, key=lambda file: (made[file] <= now, made[file]), reverse=True)
        for file in newest_first[self._settings.backup.keep :]:
            file.unlink(missing_ok=True)
        return rows


async def check(settings: Settings) -> Findings:
    """The schedule's part of `wordparlor doctor`."""
    schedule = Schedule(settings)
    if not _can_write_in(schedule.folder):
        raise Refusal(f"This user cannot write to {schedule.folder}. Change folder under [backup].")
    if made := schedule.made():
        yield Severity.OK, f"The latest is {max(made, key=made.__getitem__)}."
    else:
        yield (
            Severity.NOTE,
            f"There is none in {schedule.folder} yet. One is taken a minute after the bot starts.",
        )


def _can_write_in(folder: Path) -> bool:
    """A folder that is missing will be created."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


async def _in_another_process[*Given](work: Callable[[*Given], int], *given: *Given) -> int:
    """In a thread, packing the rows would hold the interpreter's lock against the tables."""
    ignore_ctrl_c = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), *ignore_ctrl_c)
    try:
        return await asyncio.get_running_loop().run_in_executor(pool, work, *given)
    finally:
        pool.terminate_workers()
