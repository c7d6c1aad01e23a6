"""The commands that look after an installation."""

from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.loop import awaited
from adapters.cli.streams import AsJson, report, write
from adapters.platform_list import PLATFORMS
from adapters.settings import Settings
from adapters.terminal.escapes import printable
from bot.storage.sql.location import at_home, sqlite_file
from games.common import Refusal

File = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]


def doctor(context: typer.Context, as_json: AsJson = False) -> None:
    """Check the setup, and say how to fix it."""
    from adapters.findings import Verdict
    from adapters.upkeep.doctor import examine

    async def problems() -> int:
        count = 0
        async for subject, (verdict, text) in examine(context.obj):
            record = {"subject": subject, "verdict": verdict, "text": text}
            report(record, printable(f"{verdict:<8}{subject}: {text}"), as_json=as_json)
            count += verdict is Verdict.PROBLEM
        return count

    if awaited(problems()):
        raise typer.Exit(1)


def backup(
    context: typer.Context,
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Write over an earlier backup.")] = False,
) -> None:
    """Save the whole database to a file. Games go on meanwhile."""
    from adapters.upkeep.archive import writing
    from bot.storage.backup.snapshot import snapshot

    settings: Settings = context.obj
    with writing(_on_disk(file), replace=replace) as add:
        rows = awaited(snapshot(settings.database.url, add))
    write(f"Saved {rows:,} rows from {_place(settings)} to {file}.")


def restore(
    context: typer.Context,
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Erase what the database holds.")] = False,
) -> None:
    """Load a backup into the database, SQLite or PostgreSQL. Stop the bot first."""
    from adapters.upkeep.archive import reading
    from bot.storage.backup.restore import restore
    from bot.support.clock import SystemClock

    settings: Settings = context.obj
    platforms = [*(platform.name for platform in PLATFORMS), "terminal"]
    with reading(_on_disk(file)) as saved:
        rows = awaited(restore(settings.database.url, saved, platforms, SystemClock(), replace=replace))
    write(f"Restored {rows:,} rows to {_place(settings)}. Games go on when the bot starts.")


def _on_disk(file: Path) -> Path:
    if file == Path("-"):
        raise Refusal("A backup cannot go through a pipe. Name a file.")
    return at_home(file)


def _place(settings: Settings) -> str:
    return str(sqlite_file(settings.database.url) or "PostgreSQL")
