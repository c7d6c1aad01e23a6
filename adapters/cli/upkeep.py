"""The commands that look after an installation."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.loop import awaited
from adapters.cli.streams import write
from adapters.settings import BackupSettings, Settings
from adapters.terminal.escapes import printable
from bot.chat.phrases import counted
from bot.storage.sql.location import at_home, sqlite_file
from games.common import Refusal

File = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]
_PASSPHRASE = "WORDPARLOR_BACKUP_PASSPHRASE"


def backup(
    context: typer.Context,
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Write over an earlier backup.")] = False,
    encrypt: Annotated[
        bool, typer.Option("--encrypt", help=f"Ask for a passphrase, unless {_PASSPHRASE} gives one.")
    ] = False,
) -> None:
    """Save the whole database to a file. Games go on meanwhile."""
    from adapters.upkeep import backups

    settings: Settings = context.obj
    path, passphrase = _on_disk(file), settings.backup.passphrase
    if encrypt and not passphrase:
        typed = _ask_passphrase(f"To encrypt a backup, set {_PASSPHRASE}.", twice=True)
        passphrase = BackupSettings(passphrase=typed).passphrase
    rows = awaited(backups.save(settings, path, passphrase, replace=replace))
    write(f"Saved {rows:,} rows from {_place(settings)} to {file}{', encrypted' if passphrase else ''}.")


def restore(
    context: typer.Context,
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Erase what the database holds.")] = False,
) -> None:
    """Load a backup into the database, SQLite or PostgreSQL. Stop the bot first."""
    from adapters.upkeep import backups
    from bot.support.clock import SystemClock

    settings: Settings = context.obj

    def passphrase() -> str:
        return settings.backup.passphrase or _ask_passphrase(f"{file} is encrypted. Set {_PASSPHRASE}.")

    rows = awaited(backups.load(settings, _on_disk(file), passphrase, SystemClock(), replace=replace))
    write(f"Restored {rows:,} rows to {_place(settings)}. Games go on when the bot starts.")
    _clear_leftovers(settings)


def erase(
    context: typer.Context,
    person: Annotated[str | None, typer.Option(metavar="ID", help="Erase a person, in every server.")] = None,
    server: Annotated[str | None, typer.Option(metavar="ID", help="Erase a server or workspace.")] = None,
    unreadable_tokens: Annotated[
        bool, typer.Option("--unreadable-tokens", help="Erase the Slack tokens whose key is lost.")
    ] = False,
    end_games: Annotated[
        bool, typer.Option("--end-games", help="Go on even if the person is in a running game.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Erase all that is kept about a person or a server. The bot may be running."""
    from adapters.upkeep import erasing
    from bot.support.clock import SystemClock

    settings: Settings = context.obj
    if [person is not None, server is not None, unreadable_tokens].count(True) != 1:
        raise Refusal("Say what to erase, with either --person ID or --server ID.")
    if unreadable_tokens:
        _erase_tokens(settings, yes=yes)
        return
    url = settings.database.url
    subject = awaited(erasing.find(url, "server" if person is None else "person", person or server or ""))
    named, games = printable(f"the {subject.kind} {subject.id}"), counted(subject.games, "running game")
    if person and subject.games and not end_games:
        raise Refusal(
            f"Erasing {named} would end {games} for the other players. Try again later, or add --end-games."
        )
    ending = f" That ends {games}." if subject.games else ""
    _confirm(f"This erases {named} from {_place(settings)}, for good.{ending}", yes=yes)
    awaited(erasing.erase(url, subject, SystemClock().now()))
    write(f"Erased {named} from {_place(settings)}.")
    _clear_leftovers(settings)


def _erase_tokens(settings: Settings, *, yes: bool) -> None:
    from adapters.slack.settings import SlackSettings
    from adapters.slack.token_keys import TokenKeys
    from adapters.upkeep.erasing import erase_unreadable_tokens

    url, keys = settings.database.url, TokenKeys(settings.section(SlackSettings))
    if count := awaited(erase_unreadable_tokens(url, keys, dry_run=True)):
        _confirm(f"{counted(count, 'Slack workspace')} will have to install the app again.", yes=yes)
        count = awaited(erase_unreadable_tokens(url, keys))
    write(f"Erased {counted(count, 'token')}.")


def _confirm(consequence: str, *, yes: bool) -> None:
    if yes:
        return
    typer.echo(f"{consequence} Go on? [y/N] ", nl=False, err=True)
    if (sys.stdin.readline() if sys.stdin else "").strip().lower() not in ("y", "yes"):
        raise Refusal("Nothing was erased. To go on, answer y or add --yes.")


def _ask_passphrase(otherwise: str, *, twice: bool = False) -> str:
    """`otherwise` is the refusal where there is nobody to ask."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refusal(otherwise)
    typed: str = typer.prompt("Passphrase", hide_input=True, confirmation_prompt=twice, err=True)
    return typed


def _clear_leftovers(settings: Settings) -> None:
    from bot.storage.sql import leftovers

    if path := sqlite_file(settings.database.url):
        leftovers.clear_or_refuse(path)


def _on_disk(file: Path) -> Path:
    if file == Path("-"):
        raise Refusal("A backup cannot go through a pipe. Name a file.")
    return at_home(file)


def _place(settings: Settings) -> str:
    return str(sqlite_file(settings.database.url) or "PostgreSQL")
