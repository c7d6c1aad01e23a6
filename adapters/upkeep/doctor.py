"""Checks an installation and changes nothing in it, so it can be run beside the bot."""

import os
import shutil
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from sqlalchemy import Connection, func, select

from adapters.config import misspelt_variables
from adapters.findings import Finding, Findings, Severity
from adapters.platform_list import PLATFORMS, TOKENS
from adapters.proxy import proxy_address
from adapters.settings import Settings
from adapters.upkeep import backups
from adapters.upkeep.hosting import check_disk, own_platforms, roles
from adapters.upkeep.scrubbing import scrubber
from bot.chat.phrases import listed
from bot.storage.schema import REVISION
from bot.storage.sql import sqlite
from bot.storage.sql.database import looking_at
from bot.storage.sql.location import sqlite_file
from bot.storage.sql.revisions import check_upgrade, missing_tables, revision_of
from games.common import Refusal

_LEAST_FREE_MB = 50


async def examine(settings: Settings) -> AsyncIterator[tuple[str, Finding]]:
    checks: dict[str, Callable[[Settings], Findings]] = {"Settings": _settings, "Database": _database}
    checks |= {
        platform.name.title(): platform.check for platform in PLATFORMS if platform.name in roles(settings)
    }
    if settings.backup.folder:
        checks["Backups"] = backups.check
    if settings.web.public_url:
        from adapters.web.doctor import check as check_page  # aiohttp is slow to import.

        checks["Page"] = check_page
    scrub = scrubber(settings)
    for subject, check in checks.items():
        try:
            async for verdict, text in check(settings):
                yield subject, (verdict, text)
        except Refusal as problem:
            yield subject, (Severity.PROBLEM, scrub(str(problem)))


async def _settings(settings: Settings) -> Findings:
    """Settings that could not be read have been refused before the doctor starts."""
    for warning in misspelt_variables():
        yield Severity.NOTE, warning
    if roles(settings) and (proxy := proxy_address()):
        yield Severity.OK, f"Calls go through the proxy {proxy.origin()}, unless NO_PROXY exempts them."
    if platforms := own_platforms(settings):
        yield Severity.OK, f"Set up for {listed(map(str.title, platforms))}."
    elif roles(settings):
        yield Severity.OK, "Set up to pass pages on to the worker process."
    else:
        yield Severity.NOTE, f"Set up for the terminal only. To play in chat, set {TOKENS}."


async def _database(settings: Settings) -> Findings:
    check_disk(settings)
    url = settings.database.url
    if path := sqlite_file(url):
        sqlite.check_version()
        path = path.resolve()
        _check_place(path)
        if not path.exists():
            yield Severity.OK, f"{path} will be created at the first start."
            return
    async with looking_at(url) as connection:
        revision = await connection.run_sync(revision_of)
        await connection.run_sync(_check_sqlite if path else _check_postgres, revision)
        await connection.run_sync(check_upgrade)
        if revision and (missing := await connection.run_sync(missing_tables, revision)):
            raise Refusal(f"The table {missing[0]} is missing. Run: wordparlor restore --replace FILE")
    state = {None: "is ready for the first start", REVISION: "is up to date"}
    yield Severity.OK, f"{path or 'PostgreSQL'} {state.get(revision, 'will be upgraded at the next start')}."
    if path and os.name == "posix" and path.stat().st_mode & path.parent.stat().st_mode & 0o004:
        yield Severity.NOTE, f"Other users of this machine can read it. Run: chmod 600 {path}"


def _check_place(path: Path) -> None:
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises where a folder is closed to us.
        raise Refusal(
            f"The folder {path.parent} is missing or closed to this user. Create it, or set DATABASE_URL."
        )
    for place in (path.parent, path):
        if os.path.lexists(place) and not os.access(place, os.R_OK | os.W_OK):
            raise Refusal(f"This user cannot write to {place}. Run as its owner, or set DATABASE_URL.")
    if (free := shutil.disk_usage(path.parent).free // 1_000_000) < _LEAST_FREE_MB:
        raise Refusal(f"Only {free} MB is free in {path.parent}. Make room, or games will wait for it.")


def _check_sqlite(connection: Connection, _revision: str | None) -> None:
    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise Refusal(
            "The file is damaged. Stop the bot, move the file away, and run: wordparlor restore FILE"
        )


def _check_postgres(connection: Connection, revision: str | None) -> None:
    if connection.scalar(select(func.current_setting("transaction_read_only"))) == "on":
        raise Refusal("PostgreSQL is read-only for this user. Set DATABASE_URL to the primary server.")
    may_create = select(func.has_schema_privilege(func.current_schema(), "CREATE"))
    if revision != REVISION and not connection.scalar(may_create):
        raise Refusal("This user cannot create tables. Make it the owner: ALTER DATABASE name OWNER TO user")
