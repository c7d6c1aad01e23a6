"""The commands that look after an installation."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.streams import AsJson, report, write
from adapters.config import Settings
from adapters.terminal.render import printable
from bot.storage.location import sqlite_file

File = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]


def doctor(context: typer.Context, as_json: AsJson = False) -> None:
    """Check the settings, the database, tokens and permissions, and say how to fix each."""
    from adapters.upkeep.doctor import examine

    findings = asyncio.run(examine(context.obj))
    for finding in findings:
        text = printable(f"{finding.verdict:<7} {finding.subject}: {finding.text}")
        report(finding._asdict(), text, as_json=as_json)
    if any(finding.verdict == "PROBLEM" for finding in findings):
        raise typer.Exit(1)


def backup(
    context: typer.Context,
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Write over an earlier backup.")] = False,
) -> None:
    """Save the whole database to a file. Games go on meanwhile."""
    from adapters.upkeep.archive import writing
    from bot.storage.backup import snapshot

    settings: Settings = context.obj
    with writing(file.expanduser(), replace=replace) as add:
        rows = asyncio.run(snapshot(settings.database.url, add))
    write(f"Saved {rows:,} rows from {_place(settings)} to {file}.")


def restore(
    context: typer.Context,
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Erase what the database holds.")] = False,
) -> None:
    """Load a backup into the database, SQLite or PostgreSQL. Stop the bot first."""
    from adapters.upkeep.archive import reading
    from bot.storage import backup

    settings: Settings = context.obj
    with reading(file.expanduser()) as (revision, batches):
        rows = asyncio.run(backup.restore(settings.database.url, revision, batches, replace=replace))
    write(f"Restored {rows:,} rows to {_place(settings)}. Games go on when the bot starts.")


def _place(settings: Settings) -> str:
    return str(sqlite_file(settings.database.url) or "PostgreSQL")


COMMANDS: tuple[Callable[..., None], ...] = (backup, restore)
